"""What every request passes through, whichever page it is for: proxies, lanes, cookies, languages and errors."""
