const docs = document.getElementById("docs");

// Swagger UI leaves out a level of headings, and has no landmark around its introduction.
const wrapComponents = {
  operations: (Part, { React: { createElement } }) => (props) =>
    createElement("div", null, createElement("h2", null, "Operations"), createElement(Part, props)),
  InfoContainer: (Part, { React: { createElement } }) => (props) =>
    createElement("div", { role: "region", "aria-label": "About" }, createElement(Part, props)),
};

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  plugins: [{ wrapComponents }],
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // it would call another host
});
