from django.utils.html import format_html
from django.utils.safestring import SafeString

FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}


def points_html(points: float) -> SafeString:
    """Return points such as 1½. A fraction has no direction of its own, so right to left it would come first."""
    whole, part = divmod(points, 1)
    if whole and part:
        return format_html('<bdi dir="ltr">{}{}</bdi>', int(whole), FRACTIONS[part])
    return SafeString(FRACTIONS.get(part, str(int(whole))))


def as_number(points: float) -> float:
    """Return points for a sheet, where whole ones have no decimals."""
    return int(points) if points == int(points) else points
