"""What stands between a request and its view. `MIDDLEWARE`, in the settings, gives the order."""
