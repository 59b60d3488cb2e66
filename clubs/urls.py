from django.urls import include, path

from clubs.views import accounts, languages, links, notices, players, settings, status
from clubs.webhooks import views as webhooks

app_name = "clubs"

in_club = [
    path("players/", players.player_list, name="players"),
    path("players/add/", players.add_players, name="players_add"),
    path("players/<slug:player_id>/edit/", players.edit_player, name="player_edit"),
    path("players/<slug:player_id>/link/", players.player_link, name="player_link"),
    path("settings/", settings.settings, name="settings"),
    path("invitations/", settings.invite, name="invite"),
    path("invitations/<slug:link_id>/revoke/", settings.revoke_invitation, name="invitation_revoke"),
    path("members/<slug:membership_id>/", settings.member, name="member"),
    path("address/", settings.accept_address, name="address_accept"),
    path("webhooks/", webhooks.webhook_list, name="webhooks"),
    path("webhooks/<slug:webhook_id>/", webhooks.webhook_page, name="webhook"),
    path("webhooks/<slug:webhook_id>/act/", webhooks.act, name="webhook_act"),
    path("audit/", settings.audit_log, name="audit"),
    path("me/mail/", notices.own_mail, name="own_mail"),
    path("mail/", notices.desk_mail, name="desk_mail"),
    path("notices/allow/", notices.allow_sending, name="notices_allow"),
    path("status/", status.club_status, name="status"),
]

urlpatterns = [
    path("", accounts.index, name="index"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("language/", languages.choose, name="language"),
    path("password/", accounts.change_password, name="password"),
    path("clubs/new/", accounts.new_club, name="new"),
    path("status/", status.server_status, name="server_status"),
    path("l/<slug:secret>", links.follow, name="link"),
    path("mail/<slug:secret>/confirm", notices.confirm_mail, name="mail_confirm"),
    path("mail/<slug:secret>/stop", notices.stop_mail, name="mail_stop"),
    path("c/<slug:slug>/", include(in_club)),
]
