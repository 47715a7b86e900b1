# The login for `wikiglean upload`; nothing else needs one. This is pywikibot's own format.
# Copy it to user-config.py, in the folder where you run the command or in $PYWIKIBOT_DIR.
# ruff: noqa: F821

usernames["wikidata"]["wikidata"] = "YourAccount"

# For a Wikibase named with --wikibase-api:
# usernames["wikibase"]["wikibase"] = "YourAccount"

# Make a password at Special:BotPasswords with the grants "High-volume (bot) access" and
# "Edit existing pages". Put it in this file, beside user-config.py, as one line:
#     ("YourAccount", BotPassword("wikiglean", "the password"))
password_file = "user-password.cfg"

# Seconds between edits, unless --rate is given.
put_throttle = 10
