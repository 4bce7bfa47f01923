"""A route as a small SVG drawing, north up and to scale."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape

from adapters.exports.pins import colour_of, pinned_stops
from adapters.exports.wording import printable
from domain.itinerary.plan import Day

WIDTH, HEIGHT, MARGIN, PIN = 640, 250, 28, 10
KM_PER_DEGREE = 111.2
SMALLEST_DEGREES = 0.008
FONT = 'font-family="Be Vietnam Pro, sans-serif" font-size="11"'

Point = tuple[float, float]


def sketch_of(days: Mapping[int, Day]) -> str:
    """Days by their number. One day's stops are numbered, and those of several are dots. Empty with nothing to draw."""
    pins = {n: [(s.location.lng, s.location.lat) for s in pinned_stops(day) if s.location] for n, day in days.items()}
    points = [point for number, day in days.items() for point in (*day.path, *pins[number])]
    if sum(map(len, pins.values())) > 1:  # the way from home runs off the edge, or the stops would be one blot
        points = [point for n, day in days.items() for point in (*pins[n], *(p for leg in day.legs for p in leg.path))]
        nights = [day.overnight for day in days.values() if day.overnight and len(days) > 1]
        points += [(at.lng, at.lat) for night in nights if (at := night.location)]
    if len(set(points)) < 2:
        return ""
    place, pixels_per_km = _projection(points)
    shapes = [_line([place(point) for point in day.path], colour_of(number)) for number, day in days.items()]
    for number, day in days.items():
        spots = [place(point) for point in pins[number]]
        if len(days) > 1:
            shapes += [_dot(spot, 4, colour_of(number)) for spot in spots]
            continue
        if day.start and day.path:
            shapes.append(_home(place((day.start.lng, day.start.lat))))
        shapes += _numbered(spots, colour_of(number))
    if len(days) > 1:
        nights = [day.overnight for day in days.values() if day.overnight]
        shapes += _names({night.name: place((at.lng, at.lat)) for night in nights if (at := night.location)})
    body = "".join([_scale_bar(pixels_per_km), *shapes])
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{body}</svg>'


def _projection(points: Sequence[Point]) -> tuple[Callable[[Point], Point], float]:
    def east_of_first(lng: float) -> float:  # the short way round, across the date line too
        return (lng - points[0][0] + 180) % 360 - 180

    xs, ys = [east_of_first(lng) for lng, _ in points], [lat for _, lat in points]
    middle_x, middle_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    squeeze = math.cos(math.radians(middle_y))
    scale = min(
        (WIDTH - 2 * MARGIN) / max((max(xs) - min(xs)) * squeeze, SMALLEST_DEGREES),
        (HEIGHT - 2 * MARGIN) / max(max(ys) - min(ys), SMALLEST_DEGREES),
    )

    def place(point: Point) -> Point:
        x = WIDTH / 2 + (east_of_first(point[0]) - middle_x) * squeeze * scale
        return round(x, 1), round(HEIGHT / 2 - (point[1] - middle_y) * scale, 1)

    return place, scale / KM_PER_DEGREE


def _numbered(spots: Sequence[Point], colour: str) -> Iterator[str]:
    """A number that would cover another stands aside, on a thread to its place."""
    taken: list[Point] = []
    for spot in spots:
        free = (near for near in _around(spot) if all(math.dist(near, other) > 2 * PIN for other in taken))
        taken.append(next(free, spot))
    for spot, pin in zip(spots, taken, strict=True):
        yield _line([spot, pin], "#57534e", 0.7) + _dot(spot, 3, colour)
    for number, (x, y) in enumerate(taken, 1):
        yield _dot((x, y), PIN, colour)
        yield f'<text x="{x}" y="{y + 4}" {FONT} font-weight="600" fill="#fff" text-anchor="middle">{number}</text>'


def _names(spots: Mapping[str, Point]) -> Iterator[str]:
    taken: list[Point] = []
    for name, (x, y) in spots.items():
        if all(abs(x - other[0]) > 110 or abs(y - other[1]) > 14 for other in taken):
            taken.append((x, y))
            halo = 'stroke="#f5f2ea" stroke-width="3" paint-order="stroke" font-weight="600" fill="#292524"'
            yield f'{_home((x, y))}<text x="{x + 12}" y="{y + 4}" {FONT} {halo}>{escape(printable(name))}</text>'


def _around(spot: Point) -> Iterator[Point]:
    yield spot
    for radius in (2.2 * PIN, 3.2 * PIN, 4.4 * PIN):
        for step in range(12):
            x, y = spot[0] + radius * math.cos(step * math.pi / 6), spot[1] + radius * math.sin(step * math.pi / 6)
            if PIN < x < WIDTH - PIN and PIN < y < HEIGHT - PIN:
                yield round(x, 1), round(y, 1)


def _line(points: Sequence[Point], colour: str, width: float = 2) -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"'
    return f'<polyline points="{path}" {style}/>' if len(set(points)) > 1 else ""


def _dot(at: Point, radius: int, colour: str) -> str:
    return f'<circle cx="{at[0]}" cy="{at[1]}" r="{radius}" fill="{colour}" stroke="#fff" stroke-width="1.2"/>'


def _home(at: Point) -> str:
    return f'<path d="M{at[0]} {at[1]}m0-8 8 7h-2v7h-12v-7h-2z" fill="#292524" stroke="#fff"/>'


def _scale_bar(pixels_per_km: float) -> str:
    most = 90 / pixels_per_km
    power = 10 ** math.floor(math.log10(most))
    km = max(step * power for step in (1, 2, 5) if step * power <= most or step == 1)
    label = f"{km:g} km" if km >= 1 else f"{km * 1000:g} m"
    bar = f'<path d="M14 {HEIGHT - 17}v4h{km * pixels_per_km:.1f}v-4" fill="none" stroke="#57534e"/>'
    return f'{bar}<text x="18" y="{HEIGHT - 19}" {FONT} fill="#57534e">{label}</text>'
