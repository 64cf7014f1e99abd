state: {word: "e\u0301👨‍👩‍👧", stops: [100, 0]}
scripts:
  check:
    - expect: "count(word) == 2 and upper('straße') == 'STRASSE' and lower('ÄB') == 'äb'"
    - expect: "contains('Hello', '') and contains([1, 2], 2) and not contains('Hello', 'hell')"
    - expect: "format(-1234.5, 2, ' ') == '-1 234.50' and format(999.9, 0, ',') == '1,000' and format(12, 0, ',') == '12'"
    - expect: "remap(25, stops, [0, 1]) == 0.75 and remap(5, [0, 5, 5, 9], [0, 1, 2, 3]) == 2 and remap(99, [0, 1], [red, blue]) == blue"
    - expect: "ease(-1, 'easeOut') == 0 and random('a') != random('b') and random(0) == random(-0) and random(1, 2) != random(2, 1)"
