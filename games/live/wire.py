"""How a message to a page is written."""

import json

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
