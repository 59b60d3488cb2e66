from django.urls import include, path

from games.views import cards, casual, catalogue, matches, recorder, records, rules

app_name = "games"

in_club = [
    path("games/", catalogue.game_list, name="games"),
    path("games/add/", catalogue.add_game, name="game_add"),
    path("games/<slug:game_id>/edit/", catalogue.edit_game, name="game_edit"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/new/", casual.casual, name="casual"),
    path("matches/<slug:match_id>/", matches.match_page, name="match"),
    path("matches/<slug:match_id>/card/", cards.card, name="card"),
    path("matches/<slug:match_id>/report/", cards.report, name="report"),
    path("matches/<slug:match_id>/object/", cards.object_to_result, name="object"),
    path("matches/<slug:match_id>/uphold/", cards.uphold, name="uphold"),
    path("matches/<slug:match_id>/edit/", matches.edit_match, name="match_edit"),
    path("matches/<slug:match_id>/void/", matches.void, name="match_void"),
    path("matches/<slug:match_id>/restore/", matches.restore, name="match_restore"),
    path("reports/<slug:report_id>/confirm/", cards.confirm, name="confirm"),
    path("reports/<slug:report_id>/dispute/", cards.dispute, name="dispute"),
    path("reports/<slug:report_id>/withdraw/", cards.withdraw, name="withdraw"),
    path("objections/<slug:objection_id>/withdraw/", cards.withdraw_objection, name="objection_withdraw"),
    path("matches/<slug:match_id>/submit/", records.submit, name="record_submit"),
    path("records/new/", records.submit, name="record_submit"),
    path("records/<slug:record_id>/", records.record_page, name="record"),
    path("records/<slug:record_id>/frame/", records.frame, name="record_frame"),
    path("records/<slug:record_id>/download/", records.download, name="record_download"),
    path("records/<slug:record_id>/mend/", records.mend, name="record_mend"),
    path("records/<slug:record_id>/mend/move/", records.accept_suggestion, name="record_accept_suggestion"),
    path("records/<slug:record_id>/mend/scores/", records.accept_scores, name="record_accept_scores"),
    path("records/<slug:record_id>/discard/", records.discard, name="record_discard"),
    path("matches/<slug:match_id>/record/", recorder.new, name="recorder_new"),
    path("recorder/", recorder.new, name="recorder_new"),
    path("recorder/<slug:record_id>/", recorder.page, name="recorder"),
    path("recorder/<slug:record_id>/act/", recorder.act, name="recorder_act"),
]

urlpatterns = [
    path("rules/", rules.index, name="rules_index"),
    path("rules/<slug:engine_slug>/", rules.rules, name="rules"),
    path("rules/<slug:engine_slug>/kit/", rules.kit, name="kit"),
    path("c/<slug:slug>/", include(in_club)),
    path("c/<slug:slug>/", include("games.practice.urls")),
]
