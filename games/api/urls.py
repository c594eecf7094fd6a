from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from games.api.routes import api, unknown_address

unknown = csrf_exempt(unknown_address)
urlpatterns = [path("v1/", unknown), path("v1/", api.urls), re_path("", unknown)]
