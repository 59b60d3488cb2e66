// Brings part of a page up to date, and leaves alone what its reader has typed, ticked or unfolded.
//
// An element with `data-draft` holds a result or the like. Once it is typed in, it stays exactly as it is, with
// the revision that its writer saw, until it is sent. It also outlives a reload, or a visit to another page.
// A button with `data-discard` throws away the draft that it is in.

const MINUTES_A_DRAFT = 60;
const typedIn = new WeakSet();
const toggled = new WeakSet();
const drafts = (root) => [...root.querySelectorAll("[data-draft]"), ...(root.matches("[data-draft]") ? [root] : [])];
const isEdited = (node) => node.matches?.("[data-edited]") || node.querySelector?.("[data-edited]");
const isChoice = (control) => ["checkbox", "radio"].includes(control.type);
const kept = (draft) => draft.querySelectorAll("textarea, select, input:not([type=hidden], [type=file]), [name$=revision], [name=once]");

// Chromium's tab crashes when `moveBefore` moves a <datalist>. Idiomorph does without it where it is missing.
delete Element.prototype.moveBefore;

function isSameControl(old, fresh) {
  return old.name === fresh.name && (!isChoice(old) || old.value === fresh.value);
}

// The next morph may change this control, though it was typed in.
export const release = (control) => typedIn.delete(control);

// If the control that someone at a keyboard was on goes away, the nearest part around it takes the focus.
function focusKeeper(focused) {
  const around = [];
  const isByKeys = focused.matches(":focus-visible") && !matchMedia("(pointer: coarse)").matches;
  for (let node = focused; isByKeys && node !== document.body; node = node.parentElement) around.push(node);
  return () => {
    if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
    const heir = around.find((node) => node.checkVisibility?.() ?? node.isConnected);
    if (!heir || heir === focused) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  };
}

// `sent` is a form that has just been answered. It takes whatever the server says.
export function morph(old, fresh, sent = null) {
  const isGuarded = (node) => !sent?.contains(node);
  const focused = document.activeElement;
  const keepFocus = focusKeeper(focused);
  const sentDrafts = sent ? drafts(sent).map(({ id }) => id) : [];
  for (const chooser of sent?.querySelectorAll("[type=file]") ?? []) chooser.value = "";
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed(node, twin) {
        if (!isGuarded(node)) typedIn.delete(node);
        else if (node.matches?.("[data-edited]")) return node.id !== twin.id;
        else if (typedIn.has(node) && isSameControl(node, twin)) return false;
        else typedIn.delete(node);
      },
      beforeAttributeUpdated(name, node, change) {
        if (name === "tabindex" && change === "remove") return node !== focused;
        if (name !== "open" || (sent && (node.contains(sent) || sent.contains(node)))) return true;
        return !toggled.has(node) && !(change === "remove" && isEdited(node));
      },
    },
  });
  keepFocus();
  const updated = document.getElementById(fresh.id);
  for (const id of sentDrafts.filter((each) => !document.getElementById(each))) forgetDraft(id);
  if (sent) updated.querySelectorAll("[data-draft][data-edited]").forEach(saveDraft);
  restoreDrafts(updated);
  updated.dispatchEvent(new Event("live:updated", { bubbles: true }));
}

// Storage may be switched off or full, and then drafts last only as long as the page.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

const keyOf = (id) => `draft ${document.getElementById("who").dataset.who} ${id}`;
const forgetDraft = (id) => withStorage((storage) => storage.removeItem(keyOf(id)));

function saveDraft(draft) {
  const values = [...kept(draft)].map((control) => [control.name, isChoice(control) ? control.checked : control.value]);
  withStorage((storage) => storage.setItem(keyOf(draft.id), JSON.stringify({ at: Date.now(), values })));
}

export function forgetDrafts(root) {
  for (const { id } of drafts(root)) forgetDraft(id);
}

function restoreDrafts(root) {
  for (const draft of drafts(root).filter((each) => !each.matches("[data-edited]"))) {
    const saved = withStorage((storage) => JSON.parse(storage.getItem(keyOf(draft.id))));
    if (!saved || Date.now() - saved.at > MINUTES_A_DRAFT * 60_000) continue;
    const values = new Map(saved.values);
    for (const control of kept(draft)) {
      if (values.has(control.name)) control[isChoice(control) ? "checked" : "value"] = values.get(control.name);
    }
    draft.dataset.edited = "";
    const filled = [...kept(draft)].filter((control) => !isChoice(control) && control.value !== (control.defaultValue ?? control.value));
    for (const each of [draft, ...filled]) each.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("input", ({ target }) => {
  typedIn.add(target);
  const draft = target.closest("[data-draft]");
  if (!draft) return;
  draft.dataset.edited = "";
  saveDraft(draft);
});

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggled.add(summary.parentElement);
  if (target.matches("[data-discard]")) {
    forgetDrafts(target.closest("[data-draft]"));
    location.replace(location.pathname + location.search); // a reload may fill the fields in again
  }
});

restoreDrafts(document.body);
