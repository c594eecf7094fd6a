from django.urls import path

from games.alerts import web

urlpatterns = [path("alerts/", web.alerts, name="alerts")]
