# What the travel scenes show.
tokens:
  places:
    - {name: Amber Dunes, kind: Desert, days: 3, art: art/dunes.svg}
    - {name: High Passes, kind: Mountains, days: 6, art: art/alps.svg}
    - {name: Coral Coast, kind: Sea, days: 4, art: art/coast.svg}
    - {name: Fern Valley, kind: Forest, days: 2, art: art/forest.svg}
    - {name: Night City, kind: City, days: 2, art: art/night.svg}
  story: >-
    Set out before sunrise, while the air is still cool and the path is yours alone. The way is easy to follow,
    and every bend has a view that is worth stopping for.
