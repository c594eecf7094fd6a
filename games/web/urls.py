from django.urls import path, re_path
from django.views.generic import TemplateView

from games.web import accounts, devices, guests, home, links, live, match, replay, scores

urlpatterns = [
    path("", home.home, name="home"),
    path("go/", home.go_to_code, name="go"),
    path("open/", home.open_games, name="open_games"),
    path("m/<str:code>/", match.match_page, name="match"),
    path("m/<str:code>/join/", match.join, name="join"),
    path("m/<str:code>/updates/", match.updates, name="updates"),
    path("m/<str:code>/hint/", match.hint, name="hint"),
    path("m/<str:code>/device/", devices.offer_link, name="device"),
    path("m/<str:code>/games/<int:number>/", replay.replay, name="replay"),
    path("seat/<str:token>/", devices.take_seat, name="seat"),
    path("further/", links.reaching_further, name="further"),
    path("scores/", scores.standings_page, name="scores"),
    path("players/<int:player_id>/", scores.player_page, name="player"),
    path("me/", scores.own_page, name="me"),
    path("me/games.csv", scores.download_games, {"kind": "csv"}, name="download_games"),
    path("me/games.xlsx", scores.download_games, {"kind": "xlsx"}, name="download_workbook"),
    path("live/", live.stamps),
    path("about/", TemplateView.as_view(template_name="site/about.html"), name="about"),
    path("privacy/", TemplateView.as_view(template_name="site/privacy.html"), name="privacy"),
    path("accounts/", accounts.account, name="account"),
    path("accounts/signup/", accounts.sign_up, name="signup"),
    path("accounts/login/", accounts.SignIn.as_view(), name="login"),
    path("accounts/logout/", accounts.SignOut.as_view(), name="logout"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="password_change"),
    path("accounts/reset/", accounts.RequestReset.as_view(), name="password_reset"),
    path("accounts/reset/<uidb64>/<token>/", accounts.ConfirmReset.as_view(), name="password_reset_confirm"),
    path("accounts/delete/", accounts.delete_account, name="delete_account"),
    path("accounts/claim/", guests.claim_games, name="claim_games"),
    path("accounts/afresh/", guests.start_afresh, name="start_afresh"),
    re_path(r"^(?P<path>\w[\w/-]*/)(?:[^\w/]|_)+/?$", links.without_punctuation),
]
