# An SVG of a tick's cost against the number of units, on logarithmic axes, with the peer's rate as a line.
def x: 70 + (log10 - 3) * 300 | round;
def y: 330 - (log10 + 2) * 62 | round;
def text($x; $y; $anchor): "<text x='\($x)' y='\($y)' text-anchor='\($anchor)'>\(.)</text>";
def line($style): "<polyline points='\(map(join(",")) | join(" "))' fill='none' \($style)/>";

"<svg xmlns='http://www.w3.org/2000/svg' width='720' height='380' font-family='sans-serif' font-size='13'>",
"<rect width='720' height='380' fill='white'/>",
((0.01, 0.1, 1, 10, 100, 1000) | ([[70, y], [670, y]] | line("stroke='#ddd'")), text(62; y + 4; "end")),
((1000, 10000, 100000) | ([[x, 20], [x, 330]] | line("stroke='#ddd'")), text(x; 348; "middle")),
("Units" | text(370; 370; "middle")),
("CPU ms for 16 ms of battle" | text(76; 14; "start")),
([[70, (16 | y)], [670, (16 | y)]] | line("stroke='#888' stroke-dasharray='2 4'")),
("Real time on one core" | text(400; (16 | y) - 6; "start")),
($peers | min_by(.us_per_unit_second) // empty | (.us_per_unit_second * 0.000016) as $rate |
    ([(.units, 100000) | [x, (. * $rate | y)]] | line("stroke='#b44' stroke-dasharray='6 4'")),
    "<circle cx='\(.units | x)' cy='\(.units * $rate | y)' r='4' fill='#b44'/>",
    ("\(.peer): one point measured, and its rate extended" | text(500; (50000 * $rate | y) - 2; "end"))),
(map([(.n | x), (.us * .n * 0.000016 | y)]) |
    line("stroke='#26a' stroke-width='2'"), (.[] | "<circle cx='\(.[0])' cy='\(.[1])' r='4' fill='#26a'/>"),
    (.[3] as $point | "Fyrd" | text($point[0] + 6; $point[1] + 20; "start"))),
"</svg>"
