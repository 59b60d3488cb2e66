INSTALLED_APPS = ["clubs", "games", "ratings", "tournaments", "transfer", "api"]
SECRET_KEY = ""
