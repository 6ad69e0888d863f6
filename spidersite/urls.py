from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.urls import path
from django.utils.translation import pgettext_lazy
from django.views.generic import TemplateView

from game.web import release
from game.web.views import (
    articles,
    dailies,
    group_settings,
    groups,
    health,
    history,
    home_screen,
    offline,
    own_data,
    puzzles,
    races,
    review,
    search,
    tables,
)

# Each of these is also under the other languages' prefixes, such as /sv/.
_PAGES = [
    path("", tables.front_page, name="front"),
    # Translators: keep the shape, a digit, a hyphen and letters a-z. Scripts know the page by it.
    path(pgettext_lazy("address", "1-maa/"), articles.suits_page, {"suits": 1}, name="suits-1"),
    path(pgettext_lazy("address", "2-maata/"), articles.suits_page, {"suits": 2}, name="suits-2"),
    path(pgettext_lazy("address", "4-maata/"), articles.suits_page, {"suits": 4}, name="suits-4"),
    path("<int:suits>-<slug:word>/", articles.to_suits_page),
    path(pgettext_lazy("address", "strategia/"), articles.strategy, name="strategy"),
    path("strategia/<int:number>/", articles.worked_position, name="play-position"),
    path(pgettext_lazy("address", "paivan-pasianssi/"), articles.about_daily, name="about-daily"),
    path("jako/<str:code>/", tables.deal_page, name="deal"),
    path("jako/", tables.find_deal, name="find-deal"),
    path("peli/<str:game_id>/", tables.game_page, name="game"),
    path("peli/<str:game_id>/tulos/", history.result),
    path("paivan-jako/", dailies.today, name="today"),
    path("paivan-jako/<int:suits>/", dailies.today, name="today"),
    path("paivan-jako/<str:day>/", dailies.day_page, name="day"),
    path("paivan-jako/<str:day>/<int:suits>/", dailies.daily_page, name="daily"),
    path("paivan-jako/<str:day>/<int:suits>/tulokset/", dailies.own_results),
    path("tanaan/", dailies.status),
    path("opettele/", puzzles.lesson, name="lesson"),
    path("opettele/maat/", puzzles.lesson, name="suits-lesson"),
    path("pulmat/", puzzles.puzzles, name="puzzles"),
    path("pulmat/paivan/", puzzles.daily, name="daily-puzzle"),
    path("pulmat/tilanne/", puzzles.progress),
    path("pulmat/virhe/", puzzles.rehearse, name="rehearse"),
    path("pulmat/<str:name>/", puzzles.puzzle, name="puzzle"),
    path("pulmat/<str:name>/kuva.png", puzzles.picture, name="puzzle-picture"),
    path("kisa/", races.new_race, name="new-race"),
    path("kisa/<str:code>/", races.race_page, name="race"),
    path("kisa/<str:code>/revanssi/", races.rematch, name="rematch"),
    path("porukka/", groups.overview, name="groups"),
    path("porukka/jako/<str:day>/<int:suits>/", groups.daily_part, name="groups-on-daily"),
    path("porukka/<str:code>/", groups.group_page, name="group"),
    path("porukka/<str:code>/tilanne/", groups.today_part, name="group-today"),
    path("porukka/<str:code>/paiva/<str:day>/", groups.day_page, name="group-day"),
    path("porukka/<str:code>/asetukset/", group_settings.settings_page, name="group-settings"),
    path("arkisto/", dailies.archive, name="archive"),
    path("arkisto/<str:month>/", dailies.archive, name="archive"),
    path("uusinta/<str:game_id>/", history.replay, name="replay"),
    path("uusinta/<str:game_id>/<int:page>/", history.replay_frames, name="replay-frames"),
    path("lapikaynti/<str:game_id>/", review.page, name="review"),
    path("lapikaynti/<str:game_id>/asiantuntija/", review.expert_game, name="expert-game"),
    path(
        "lapikaynti/<str:game_id>/asiantuntija/<int:page>/",
        review.expert_frames,
        name="expert-frames",
    ),
    path("lapikaynti/<str:game_id>/<str:tag>/", review.findings, name="review-findings"),
    path("lapikaynti/<str:game_id>/<str:tag>/<int:page>/", review.frames, name="review-frames"),
    path("lapikaynti/<str:game_id>/<str:tag>/yritys/", review.judge_try, name="review-try"),
    path("lapikaynti/<str:game_id>/<str:tag>/ratkaise/", review.solve, name="review-solve"),
    path("lapikaynti/<str:game_id>/<str:tag>/jatka/", review.branch, name="branch"),
    path("omat-tilastot/", history.statistics, name="statistics"),
    path("omat-tiedot/", own_data.overview, name="own-data"),
    path("omat-tiedot/uusi-nimi/", own_data.rename, name="rename"),
    path("omat-tiedot/lataa/", own_data.download_all, name="download"),
    path("omat-tiedot/poista/", own_data.delete, name="delete"),
    path("omat-tiedot/alusta/", own_data.start_anew, name="start-anew"),
    path("omat-tiedot/siirtokoodi/", own_data.offer_transfer, name="offer-transfer"),
    path("siirto/", own_data.transfer, name="transfer"),
    path("tietosuoja/", TemplateView.as_view(template_name="data/privacy.html"), name="privacy"),
    path("tietoa/", TemplateView.as_view(template_name="about/about.html"), name="about"),
    path("yhteys/", offline.probe, name="probe"),
    path("ei-yhteytta/", offline.stand_in, {"template": release.APOLOGY}, name="apology"),
    path("ei-yhteytta/peli/", offline.stand_in, {"template": release.SHELL}, name="shell"),
    path(
        "ei-yhteytta/pulmat/", offline.stand_in, {"template": release.PUZZLES}, name="puzzle-shell"
    ),
    path("sw.js", offline.service_worker),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
]

urlpatterns = [
    *i18n_patterns(*_PAGES, prefix_default_language=False),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": search.Pages}}, name="sitemap"),
    path("robots.txt", search.robots),
    path("favicon.ico", home_screen.icon, {"name": "favicon.ico"}),
    path("apple-touch-icon.png", home_screen.icon, {"name": "apple-touch-icon.png"}),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
]
