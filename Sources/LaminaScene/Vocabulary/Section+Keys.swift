import LaminaGraphics

extension Section {
    /// The keys that are documented under this section.
    package var ownKeys: [Key] {
        switch self {
        case .scene:
            [
                Key("lamina", .value, "The version of the format.", standard: "1"),
                Key("size", .values, "`[width, height]` in points.", standard: "[390, 844]"),
                Key("scale", .value, "Pixels a point.", standard: "1"),
                Key("background", .color, "A colour, which may be `clear`.", standard: "white"),
                Key(
                    "safeArea", .values, "What `safe` reads: `[top, right, bottom, left]`.", standard: "[47, 0, 34, 0]"),
                Key(
                    "import", .oneOrMany(.value),
                    "Scene files, design tokens, `.xcassets` or `lamina/ios`. Later ones win, and the scene's own over all."
                ),
                Key(
                    "tokens", .names(.anything),
                    "Named constants, in groups. `{light: …, dark: …}` follows the appearance."),
                Key(
                    "state", .names(.anything),
                    "Variables with their first values, or with `{value, motion, rate, range, step}`."),
                Self.formulas,
                Key("components", .names(.keys(.component)), "Layers that can be used many times."),
                Key("transitions", .names(.keys(.transition)), "Navigation animations, by name."),
                Key(
                    "transition", .value, "The one that a `push` takes unless it, or its screen, names another.",
                    standard: "ios"),
                Self.sequences,
                Key("screens", .names(.keys(.screen)), "Layers of the scene's size that can be pushed, by name."),
                Key("start", .value, "The screen that the stack starts with. The first unless given."),
                Key("layers", .list(.keys(.layer)), "Layers above the screens."),
                Key("scripts", .names(.list(.keys(.step))), "Lists of steps, by name."),
            ]
        case .layer: Self.structureKeys + Property.layerKeyRows
        case .screen:
            [
                Key(
                    "props", .names(.anything),
                    "Names and defaults that `with` gives values to. `{oneOf: […], default: …}` lists the choices."),
                Key("state", .names(.anything), "Variables that each copy has for itself."),
            ]
        case .component:
            Section.screen.ownKeys + [
                Key("events", .names(.anything), "What `emit` can send, each with its default value.")
            ]
        case .span, .piece: []
        case .sequence:
            [
                Key(
                    "steps", .list(.keys(.sequenceStep)),
                    "They follow one another. Each is a move, a `wait` or any action."),
                Key("progress", .value, "From 0 to 1. It drives the sequence in place of the clock, with no `play`."),
            ]
        case .sequenceStep:
            [
                Key(
                    "to", .names(.anything),
                    "Addresses, each with values. They go there from what is on show, and stay."),
                Key(
                    "from", .names(.anything), "They show these values from the sequence's start, and go to their own."),
                Key("stagger", .value, "A repeat's id means all its copies, this far apart.", standard: "0"),
                Key("overlap", .value, "It starts that much before the step before it ends.", standard: "0"),
            ]
        case .pinch:
            [
                Key("at", .oneOrMany(.value), "The middle of two fingers, 100 points apart: an address or `[x, y]`."),
                Key("scale", .value, "How many times as far apart they end.", standard: "1"),
                Key("rotate", .value, "By how many degrees they turn.", standard: "0"),
                Key("by", .values, "How far their middle moves.", standard: "[0, 0]"),
                Key("duration", .value, "How long that takes.", standard: "0.3s"),
                Key(
                    "path", .list(.values),
                    "In place of all those, its moves: `[time since the last, x, y, scale, degrees]`."),
                Key("hold", .value, "How long they then stay still.", standard: "0"),
            ]
        case .gradient:
            [
                Key("colors", .list(.color), "The gradient's colours."),
                Key("stops", .values, "Where each colour lies, from 0 to 1. Even unless given."),
                Key(
                    "type", .words(Gradient.Kind.allCases.map(\.rawValue)), "The gradient's shape.", standard: "linear"),
                Key(
                    "from", .values,
                    "Its start or centre, in fractions of the box: `[0.5, 0]` if linear, else `[0.5, 0.5]`."),
                Key("to", .values, "Its end: `[0.5, 1]` if linear, `[1, 1]` if radial, `[0.5, 0]` if conic."),
            ]
        case .appearances:
            [
                Key("light", .value, "The value in the light appearance."),
                Key("dark", .value, "The value in the dark appearance."),
            ]
        case .group(let name):
            (Property.groups[name] ?? []).compactMap { part in Property(key: "\(name).\(part)")?.row(named: part) }
                + (name == "drag" ? [Self.restSpring] : [])
        case .paging: [Self.restSpring]
        case .columns: [Key("min", .value, "The least width of a column. There are as many as fit.")]
        case .motion: Self.timingKeys + [Key("only", .oneOrMany(.value), "The properties that this motion is kept to.")]
        case .spring:
            [
                Key("duration", .value, "With `bounce`: about how long the spring takes.", standard: "0.5s"),
                Key("bounce", .value, "From -1 to 1. At 0 it does not overshoot.", standard: "0"),
                Key("response", .value, "With `dampingFraction`: the period without damping.", standard: "0.5s"),
                Key("dampingFraction", .value, "1 is critical damping; less overshoots.", standard: "1"),
                Key("stiffness", .value, "With `damping` and `mass`: the spring's constant.", standard: "100"),
                Key("damping", .value, "The force against each unit of speed.", standard: "10"),
                Key("mass", .value, "What the spring moves.", standard: "1"),
            ]
        case .animation:
            [
                Self.times,
                Key("loop", .words(["forever"]), "How many times it plays, or `forever`.", standard: "1"),
                Key(
                    "curves", .list(.either([.words(Curve.named.map(\.name)), .values])),
                    "In place of `curve`: one for each gap between values."),
                Key("autoreverse", .value, "Whether each loop also plays backwards.", standard: "false"),
                Key(
                    "hold", .words(Animation.Hold.allCases.map(\.rawValue)),
                    "Whether its values stay before the start and after the end.", standard: "both"),
                Key("speed", .value, "How fast its clock runs after the delay.", standard: "1"),
                Key(
                    "group", .oneOrMany(.keys(.animation)),
                    "Entries that run on this one's clock, and end with its `duration`."),
                Key("name", .value, "With a name it waits for the action `play`."),
            ]
        case .transition:
            [
                Key("push", .keys(.direction), "What a push does to the two screens."),
                Key(
                    "pop", .keys(.direction),
                    "What a pop does. Unless given, the push with its roles swapped and its values reversed."),
                Key(
                    "keepBelow", .value, "Whether the screen below stays in view, as under a sheet.", standard: "false"),
                Key(
                    "back", .words(Transition.Gesture.allCases.map(\.rawValue)),
                    "The edge of the back gesture, `pull` as on a sheet, or `any` for a drag anywhere.",
                    standard: "left"),
                Key("tapOutside", .value, "Whether a tap beside the screen closes it.", standard: "false"),
                Key("background", .color, "The colour that shows where the screens leave a gap."),
            ]
        case .direction:
            [
                Key(
                    "incoming", .oneOrMany(.keys(.side)),
                    "What happens to the screen that comes, written as in `animations`."),
                Key("outgoing", .oneOrMany(.keys(.side)), "What happens to the screen that goes."),
            ]
        case .side:
            [Self.times, Key("progress", .values, "Where in the transition's eased progress each value is reached.")]
        case .handlers: Trigger.allCases.map(\.row)
        case .action: ActionReader.actionTable.map(\.row) + Self.besideAnyAction
        case .step: ScriptReader.stepTable.map(\.row)
        case .drag:
            [
                Key("from", .oneOrMany(.value), "Where the pointer goes down: an address or `[x, y]`."),
                Key("at", .values, "Where in that layer, in points or percentages.", standard: "[50%, 50%]"),
                Key("to", .oneOrMany(.value), "Where it goes."),
                Key("by", .values, "In place of `to`: how far it goes, as `[dx, dy]`."),
                Key("duration", .value, "How long that takes.", standard: "0.3s"),
                Key(
                    "curve", .either([.words(Curve.named.map(\.name)), .values]), "How its speed changes.",
                    standard: "linear"),
                Key(
                    "path", .list(.values),
                    "In place of those, its moves: `[time since the last, x, y]`, measured from the start."),
                Key("hold", .value, "How long it then stays still.", standard: "0"),
                Key(
                    "cancel", .value, "Whether a `path` ends without lifting, so that nothing is flung.",
                    standard: "false"),
            ]
        }
    }

    /// Those that it has in common with another section.
    var borrowedKeys: [Key] {
        switch self {
        case .screen: Section.layer.keys.filter { !Self.notOnScreens.contains($0.name) }
        case .component: Section.layer.keys
        case .span: Section.layer.keys.filter { ["text", "font", "color", "motion", "animations"].contains($0.name) }
        case .animation: Self.timingKeys + Property.animatedKeyRows.filter { !$0.name.hasPrefix("mask.") }
        case .side: Self.timingKeys + Property.animatedKeyRows
        case .transition: Self.timingKeys
        case .sequence: Section.animation.ownKeys.filter { ["loop", "autoreverse", "speed"].contains($0.name) }
        case .sequenceStep: Section.action.keys.filter { $0.name != "to" && $0.name != "from" }
        case .piece: Section.layer.keys.filter { !Self.notOnPieces.contains($0.name) }
        case .action: Self.timingKeys + Self.companions(in: ActionReader.actionTable, besides: Self.timingKeys)
        case .step:
            Self.stepCompanions
                + Section.action.keys.filter { key in !(ownKeys + Self.stepCompanions).contains { $0.name == key.name }
                }
        default: []
        }
    }

    private static var stepCompanions: [Key] { companions(in: ScriptReader.stepTable, besides: []) }

    static let notOnScreens: [String] = ["id", "repeat", "key", "where", "enter", "exit"]

    private static var restSpring: Key {
        Key(
            "spring", .either([.words(Spring.named.map(\.name)), .keys(.spring)]),
            "The spring by which it comes to rest. It starts at the finger's speed.")
    }

    private static let notOnPieces: [String] =
        ["id", "repeat", "key", "where", "use", "with", "frame", "absolute", "font", "letters", "words", "input"]
        + (Property.box + ContentKind.allCases.map(\.property)).map(\.key)

    private static var sequences: Key {
        Key(
            "sequences", .names(.either([.list(.keys(.sequenceStep)), .keys(.sequence)])),
            "Lists of steps that move the layers inside, by name. `play` starts one.")
    }

    private static var formulas: Key {
        Key("let", .names(.anything), "Names for formulas, for all inside. Each can read those before it.")
    }

    private static var times: Key {
        Key("times", .values, "Where in the duration each value is reached. Even unless given.")
    }

    static let timingKeys: [Key] = [
        Key("duration", .value, "How long it takes, as `0.3s` or `300ms`.", standard: "0.25s"),
        Key(
            "curve", .either([.words(Curve.named.map(\.name)), .values]), "A name, or `[x1, y1, x2, y2]`.",
            standard: "ease"),
        Key("delay", .value, "How long it waits first.", standard: "0"),
        Key(
            "spring", .either([.words(Spring.named.map(\.name)), .keys(.spring)]), "In place of `duration` and `curve`."
        ),
        Key("timing", .keys(.motion), "A token that holds a timing. The other keys add to it."),
    ]

    static let besideAnyAction: [Key] = [
        Key("then", .actions, "Beside an action: what runs once its motion has ended."),
        Key("if", .value, "Beside an action: the condition under which it runs."),
        Key("else", .actions, "Beside `if`: what runs otherwise."),
    ]

    private static let structureKeys: [Key] = [
        Key("id", .value, "A name for scripts, `inspect` and other layers."),
        Key(
            "layers", .list(.keys(.layer)), "Its children, back to front. In a component, `slot` stands for its user's."
        ),
        Key("parts", .names(.keys(.layer)), "With an SVG as `image`: layer keys for its elements, by their ids."),
        Key("mask", .keys(.layer), "A layer whose alpha multiplies this one."),
        Key("repeat", .either([.value, .list(.anything)]), "A count or a list. Each copy has `index` and `item`."),
        Key("key", .value, "What tells the items of a changing list apart."),
        Key("where", .value, "The condition that an item has to meet. Its `index` stays its place in the list."),
        formulas,
        Key("use", .value, "The component that it is an instance of."),
        Key("with", .names(.anything), "The props of that component."),
        Key("motion", .oneOrMany(.keys(.motion)), "The timing by which a change to its properties is eased."),
        Key(
            "animations", .oneOrMany(.keys(.animation)),
            "Each has a timing, and two or more values for each property that it drives."),
        Key("enter", .oneOrMany(.keys(.animation)), "Plays when it stops being hidden, or its item joins the list."),
        Key("exit", .oneOrMany(.keys(.animation)), "Plays when it is hidden, or its item leaves the list."),
        sequences,
        Key("input", .value, "Makes it a field, which shows this text in state and edits it."),
        Key("letters", .keys(.piece), "Keys for each letter of its text, with `index`. One is `title.letter[0]`."),
        Key("words", .keys(.piece), "The same for each word."),
        Key("on", .keys(.handlers), "Its handlers, and those for its component's events."),
    ]

    /// Each is explained by the verbs that it stands beside.
    private static func companions<Result>(in table: [Verb<Result>], besides others: [Key]) -> [Key] {
        Set(table.flatMap(\.companions)).subtracting(others.map(\.name)).sorted().map { name in
            let verbs = table.filter { $0.companions.contains(name) }
            let summary = "Beside " + verbs.map { "`\($0.key)`" }.joined(separator: ", ") + ". " + verbs[0].row.summary
            return Key(name, .anything, summary)
        }
    }
}

extension Trigger {
    fileprivate var row: Key {
        let summary =
            switch self {
            case .tap: "The pointer lifts on it."
            case .doubleTap: "It lifts again within 0.35 s. This takes the place of a second `tap`."
            case .longPress: "It has been held for 0.5 s."
            case .press:
                "The pointer goes down on it. Actions can read `event.x`, `event.y`, `event.velocityX` and `event.velocityY`."
            case .drag: "The pointer moves, with the same `event`."
            case .release: "The pointer lifts. `event.index` is the page or snap point that it heads for."
            case .settle: "A scroller or a dragged layer comes to rest, at the page or snap point `event.index`."
            case .swipe: "`{left: …}`: a swipe goes `left`, `right`, `up` or `down`."
            case .key:
                "`{space: …}`: a key is pressed. A character, or \(KeyName.words.map { "`\($0)`" }.joined(separator: ", "))."
            case .appear: "It starts being shown on the top screen."
            case .disappear: "It stops being shown there."
            case .after: "`{1s: …}`: it has been shown for that long."
            case .when:
                "`{CONDITION: …}`: the condition becomes true. One that changes without an event is looked at every 10 ms."
            case .backCancelled: "On a screen or a stack: a back gesture was given up."
            case .hover: "The pointer comes to rest on it."
            case .unhover: "The pointer leaves it."
            case .pinch: "Two fingers move on it. `event.scale` and `event.rotation` count from when they came down."
            case .submit: "Enter is pressed in this field, or in one inside it."
            case .focus: "This field, or one inside it, gets the focus."
            case .unfocus: "It loses the focus."
            }
        return Key(rawValue, hasParameter ? .names(.actions) : .actions, summary)
    }
}
