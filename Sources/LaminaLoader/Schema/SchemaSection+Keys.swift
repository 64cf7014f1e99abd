import LaminaGraphics
import LaminaModel

extension SchemaSection {
    /// The keys that are documented under this section.
    package var ownKeys: [SchemaKey] {
        switch self {
        case .scene:
            [
                SchemaKey("lamina", .value, "The version of the format.", defaultValue: "1"),
                SchemaKey("size", .values, "`[width, height]` in points.", defaultValue: "[390, 844]"),
                SchemaKey("scale", .value, "Pixels per point.", defaultValue: "1"),
                SchemaKey("background", .color, "A colour, which may be `clear`.", defaultValue: "white"),
                SchemaKey(
                    "color", .either([.keys(.gradient), .color]), "The colour of all text and icons that set none."),
                SchemaKey("font", .keys(.group("font")), "The font that all layers inherit."),
                SchemaKey(
                    "safeArea", .values, "What `safe` reads: `[top, right, bottom, left]`.",
                    defaultValue: "[47, 0, 34, 0]"),
                SchemaKey(
                    "import", .oneOrMany(.value),
                    "Scene files, design tokens, `.xcassets`, `lamina/ios` or `lamina/material`. Later imports override earlier ones, and the scene overrides them all."
                ),
                SchemaKey(
                    "tokens", .names(.anything),
                    "Named constants, in groups. `{light: …, dark: …}` follows the appearance."),
                SchemaKey("data", .names(.value), "JSON or YAML files, each as a named constant."),
                SchemaKey(
                    "state", .names(.anything),
                    "Variables with their first values, with `{value, motion, rate, range, step}` or with `{oneOf, default}`."
                ),
                Self.formulas,
                SchemaKey("components", .names(.keys(.component)), "Layers that can be used many times."),
                SchemaKey("transitions", .names(.keys(.transition)), "Navigation animations, by name."),
                SchemaKey(
                    "transition", .value,
                    "The default transition, in place of the platform's. A `push` or its screen can override it."),
                Self.sequences,
                SchemaKey("screens", .names(.keys(.screen)), "Layers of the scene's size that can be pushed, by name."),
                SchemaKey("start", .value, "The screen that the stack starts with. The first unless given."),
                SchemaKey("layers", .list(.keys(.layer)), "Layers above the screens."),
                SchemaKey("scripts", .names(.list(.keys(.step))), "Lists of steps, by name."),
                SchemaKey("stage", .keys(.stage), "A layer around the scene, in `render` and `export`."),
                SchemaKey(
                    "matrix", .names(.list(.anything)),
                    "Lists of values for `appearance`, a setting or state. `test` runs every combination."),
            ]
                + SceneSettings.Key.allCases.map {
                    SchemaKey(
                        $0.rawValue, $0.choices.isEmpty || $0 == .reduceMotion ? .value : .words($0.choices),
                        $0.summary + ".",
                        defaultValue: $0 == .model ? nil : SceneSettings()[$0])
                }
        case .layer: Self.structureKeys + Property.layerSchemaKeys
        case .screen:
            [
                SchemaKey(
                    "props", .names(.anything),
                    "Names and defaults that `with` gives values to. `{oneOf: […], default: …}` lists the choices."),
                SchemaKey("state", .names(.anything), "Variables that each copy has for itself."),
            ]
        case .component:
            SchemaSection.screen.ownKeys + [
                SchemaKey("events", .names(.anything), "What `emit` can send, each with its default value.")
            ]
        case .variant:
            [
                SchemaKey(
                    "when", .value, "The condition under which the variant's properties replace the layer's own."),
                SchemaKey("motion", .oneOrMany(.keys(.motion)), "The timing of the way into the variant."),
            ]
        case .stage:
            [
                SchemaKey("size", .values, "`[width, height]` in points.", defaultValue: "[1280, 720]"),
                SchemaKey(
                    "scene", .keys(.sceneBox), "Layer keys for the scene's own box, which is centred unless placed."),
            ]
        case .sceneBox:
            [SchemaKey("device", .value, "Whether the frame of the scene's `model` is drawn.", defaultValue: "false")]
        case .snapshot:
            [
                SchemaKey("name", .value, "The name of the snapshot's files."),
                SchemaKey("over", .value, "The time that passes, and in which the motion of every layer is compared."),
            ]
        case .span, .piece: []
        case .sequence:
            [
                SchemaKey(
                    "steps", .list(.keys(.sequenceStep)),
                    "The steps, run in order. Each is a move, a `wait` or any action."),
                SchemaKey(
                    "progress", .value, "From 0 to 1. It drives the sequence in place of the clock, with no `play`."),
            ]
        case .sequenceStep:
            [
                SchemaKey(
                    "to", .names(.anything),
                    "Layer addresses with target values. Layers animate there from their current values, and stay."),
                SchemaKey(
                    "from", .names(.anything),
                    "Values that layers show from the sequence's start, then animate from to their own."),
                SchemaKey(
                    "stagger", .value, "The delay between copies when an address is a repeat's id.", defaultValue: "0"),
                SchemaKey(
                    "overlap", .value, "How long before the previous step ends this step starts.", defaultValue: "0"),
            ]
        case .pinch:
            [
                SchemaKey(
                    "at", .oneOrMany(.value), "The middle of two fingers, 100 points apart: an address or `[x, y]`."),
                SchemaKey(
                    "scale", .value, "The factor by which the distance between the fingers changes.", defaultValue: "1"),
                SchemaKey("rotate", .value, "How many degrees the fingers rotate.", defaultValue: "0"),
                SchemaKey("by", .values, "How far the fingers' midpoint moves.", defaultValue: "[0, 0]"),
                SchemaKey("duration", .value, "How long that takes.", defaultValue: "0.3s"),
                SchemaKey(
                    "path", .list(.values),
                    "Instead of all the keys above, a list of moves: `[time since the last, x, y, scale, degrees]`."),
                SchemaKey("hold", .value, "How long the fingers then stay still.", defaultValue: "0"),
            ]
        case .gradient:
            [
                SchemaKey("colors", .list(.color), "The gradient's colours."),
                SchemaKey("stops", .values, "Where each colour lies, from 0 to 1. Evenly spaced by default."),
                SchemaKey(
                    "type", .words(Gradient.Kind.allCases.map(\.rawValue)), "The gradient's shape.",
                    defaultValue: "linear"),
                SchemaKey(
                    "from", .values,
                    "The gradient's start or centre, in fractions of the box: `[0.5, 0]` if linear, else `[0.5, 0.5]`."),
                SchemaKey(
                    "to", .values, "The gradient's end: `[0.5, 1]` if linear, `[1, 1]` if radial, `[0.5, 0]` if conic."),
                SchemaKey("columns", .value, "In a mesh: the number of colours in each row."),
                SchemaKey(
                    "points", .list(.values),
                    "In a mesh: the `[x, y]` of each colour, in fractions of the box. Evenly spread by default."),
            ]
        case .appearances:
            [
                SchemaKey("light", .value, "The value in the light appearance."),
                SchemaKey("dark", .value, "The value in the dark appearance."),
            ]
        case .group(let name):
            (Property.groups[name] ?? []).compactMap { part in Property(key: "\(name).\(part)")?.schemaKey(named: part)
            }
                + (name == "drag" ? [Self.restSpring] : [])
        case .paging: [Self.restSpring]
        case .shared:
            [
                SchemaKey("key", .value, "Layers with the same key fly as one."),
                Property.sharedContent.schemaKey(named: "content"),
                Property.sharedFade.schemaKey(named: "fade"),
            ]
        case .snap: [Property.dragSnapEvery.schemaKey(named: "every")]
        case .columns: [SchemaKey("min", .value, "The minimum column width. The grid has as many columns as fit.")]
        case .motion:
            Self.timingKeys + [SchemaKey("only", .oneOrMany(.value), "Limits the motion to these properties.")]
        case .spring:
            [
                SchemaKey("duration", .value, "With `bounce`: about how long the spring takes.", defaultValue: "0.5s"),
                SchemaKey("bounce", .value, "From -1 to 1. At 0 it does not overshoot.", defaultValue: "0"),
                SchemaKey(
                    "response", .value, "With `dampingFraction`: the period without damping.", defaultValue: "0.5s"),
                SchemaKey("dampingFraction", .value, "1 is critical damping; less overshoots.", defaultValue: "1"),
                SchemaKey(
                    "stiffness", .value, "With `damping` and `mass`: the spring's constant.", defaultValue: "100"),
                SchemaKey("damping", .value, "The force against each unit of speed.", defaultValue: "10"),
                SchemaKey("mass", .value, "The mass that the spring moves.", defaultValue: "1"),
            ]
        case .animation:
            [
                Self.times,
                SchemaKey("loop", .words(["forever"]), "How many times it plays, or `forever`.", defaultValue: "1"),
                SchemaKey(
                    "curves", .list(.either([.words(Curve.named.map(\.name)), .values])),
                    "In place of `curve`: one for each gap between values."),
                SchemaKey("autoreverse", .value, "Whether each loop also plays backwards.", defaultValue: "false"),
                SchemaKey(
                    "hold", .words(Animation.FillMode.allCases.map(\.rawValue)),
                    "Whether its values stay before the start and after the end.", defaultValue: "both"),
                SchemaKey("speed", .value, "How fast its clock runs after the delay.", defaultValue: "1"),
                SchemaKey(
                    "group", .oneOrMany(.keys(.animation)),
                    "Child animations that run on this animation's clock, and end with its `duration`."),
                SchemaKey("name", .value, "A name for `play`. If set, nothing starts until that action runs."),
            ]
        case .transition:
            [
                SchemaKey("push", .keys(.direction), "What a push does to the two screens."),
                SchemaKey(
                    "pop", .keys(.direction),
                    "What a pop does. Unless given, the push with its roles swapped and its values reversed."),
                SchemaKey(
                    "gesture", .keys(.direction),
                    "What a finger does while it drives the pop, where that differs from `pop`. It reads `drag.x` and `drag.y`."
                ),
                SchemaKey(
                    "velocity", .value, "The speed at which its spring sets off, in whole transitions per second.",
                    defaultValue: "0"),
                SchemaKey(
                    "keepBelow", .value, "Whether the screen below stays in view, as under a sheet.",
                    defaultValue: "false"),
                SchemaKey(
                    "back", .oneOrMany(.words(Transition.Gesture.allCases.map(\.rawValue))),
                    "The edge of the back gesture, `[left, right]` for either as on Android, `pull` as on a sheet, or `any` for a drag anywhere.",
                    defaultValue: "left"),
                SchemaKey(
                    "match", .value,
                    "Whether layers with the same address, and SVG elements with the same id, move from one screen's place to the other's. Without a `push`, the rest cross-fades.",
                    defaultValue: "false"),
                SchemaKey(
                    "liftSource", .value,
                    "Whether the tapped layer leaves its place, and fills the new screen's box behind that screen.",
                    defaultValue: "false"),
                SchemaKey("tapOutside", .value, "Whether a tap beside the screen closes it.", defaultValue: "false"),
                SchemaKey("background", .color, "The colour that shows where the screens leave a gap."),
            ]
        case .direction:
            [
                SchemaKey(
                    "incoming", .oneOrMany(.keys(.side)),
                    "What happens to the arriving screen, written as in `animations`."),
                SchemaKey("outgoing", .oneOrMany(.keys(.side)), "What happens to the departing screen."),
            ]
        case .side:
            [
                Self.times,
                SchemaKey("progress", .values, "Where in the transition's eased progress each value is reached."),
            ]
        case .handlers: Trigger.allCases.map(\.schemaKey)
        case .action: ActionReader.actionTable.map(\.schemaKey) + Self.commonActionKeys
        case .step: ScriptReader.stepTable.map(\.schemaKey)
        case .drag:
            [
                SchemaKey("from", .oneOrMany(.value), "Where the pointer goes down: an address or `[x, y]`."),
                SchemaKey("at", .values, "Where in that layer, in points or percentages.", defaultValue: "[50%, 50%]"),
                SchemaKey("to", .oneOrMany(.value), "Where the pointer moves to."),
                SchemaKey("by", .values, "In place of `to`: how far it goes, as `[dx, dy]`."),
                SchemaKey("duration", .value, "How long that takes.", defaultValue: "0.3s"),
                SchemaKey(
                    "curve", .either([.words(Curve.named.map(\.name)), .values]), "How its speed changes.",
                    defaultValue: "linear"),
                SchemaKey(
                    "path", .list(.values),
                    "Instead of the keys above, a list of moves: `[time since the last, x, y]`, measured from the start."
                ),
                SchemaKey("hold", .value, "How long the pointer then stays still.", defaultValue: "0"),
                SchemaKey(
                    "cancel", .value, "Whether a `path` ends without lifting, so that nothing is flung.",
                    defaultValue: "false"),
            ]
        }
    }

    /// The keys that this section shares with another, under which they are documented.
    var sharedKeys: [SchemaKey] {
        switch self {
        case .screen: SchemaSection.layer.keys.filter { !Self.keysExcludedFromScreens.contains($0.name) }
        case .component: SchemaSection.layer.keys
        case .stage:
            SchemaSection.sceneBox.sharedKeys.filter {
                !["frame", "x", "y", "width", "height", "hidden"].contains($0.name)
            }
        case .sceneBox:
            SchemaSection.layer.keys.filter { !["repeat", "key", "where", "use", "with", "on"].contains($0.name) }
        case .variant: Property.layerSchemaKeys + Property.partSchemaKeys.filter { !$0.name.hasPrefix("mask.") }
        case .span:
            SchemaSection.layer.keys.filter {
                ["text", "font", "color", "motion", "animations", "variants"].contains($0.name)
            }
        case .animation: Self.timingKeys + Property.animatedSchemaKeys.filter { !$0.name.hasPrefix("mask.") }
        case .side: Self.timingKeys + Property.animatedSchemaKeys
        case .transition, .direction: Self.timingKeys
        case .sequence: SchemaSection.animation.ownKeys.filter { ["loop", "autoreverse", "speed"].contains($0.name) }
        case .sequenceStep: SchemaSection.action.keys.filter { $0.name != "to" && $0.name != "from" }
        case .piece: SchemaSection.layer.keys.filter { !Self.keysExcludedFromTextUnits.contains($0.name) }
        case .action: Self.timingKeys + Self.companions(in: ActionReader.actionTable, besides: Self.timingKeys)
        case .step:
            Self.stepCompanions
                + SchemaSection.action.keys.filter { key in
                    !(ownKeys + Self.stepCompanions).contains { $0.name == key.name }
                }
        default: []
        }
    }

    private static var stepCompanions: [SchemaKey] { companions(in: ScriptReader.stepTable, besides: []) }

    static let keysExcludedFromScreens: [String] = ["id", "repeat", "key", "where", "enter", "exit"]

    private static var restSpring: SchemaKey {
        SchemaKey(
            "spring", .either([.words(Spring.named.map(\.name)), .keys(.spring)]),
            "The spring that settles the layer, starting at the finger's velocity.")
    }

    private static let keysExcludedFromTextUnits: [String] =
        ["id", "repeat", "key", "where", "use", "with", "frame", "absolute", "font", "letters", "words", "input"]
        + (Property.box + ContentKind.allCases.map(\.property)).map(\.key)

    private static var sequences: SchemaKey {
        SchemaKey(
            "sequences", .names(.either([.list(.keys(.sequenceStep)), .keys(.sequence)])),
            "Lists of steps that move the layers inside, by name. `play` starts one.")
    }

    private static var formulas: SchemaKey {
        SchemaKey(
            "let", .names(.anything), "Named formulas, visible here and in all descendants. Each can read earlier ones."
        )
    }

    private static var times: SchemaKey {
        SchemaKey("times", .values, "Where in the duration each value is reached. Evenly spaced by default.")
    }

    static let timingKeys: [SchemaKey] = [
        SchemaKey("duration", .value, "How long it takes, as `0.3s` or `300ms`.", defaultValue: "0.25s"),
        SchemaKey(
            "curve", .either([.words(Curve.named.map(\.name)), .values]), "A name, or `[x1, y1, x2, y2]`.",
            defaultValue: "ease"),
        SchemaKey("delay", .value, "How long to wait before starting.", defaultValue: "0"),
        SchemaKey(
            "spring", .either([.words(Spring.named.map(\.name)), .keys(.spring)]), "In place of `duration` and `curve`."
        ),
        SchemaKey("timing", .keys(.motion), "A token that holds a timing. The other keys add to it."),
    ]

    static let commonActionKeys: [SchemaKey] = [
        SchemaKey("then", .actions, "Beside an action: what runs once its motion has ended."),
        SchemaKey("if", .value, "Beside an action: the condition under which it runs."),
        SchemaKey("else", .actions, "Beside `if`: what runs otherwise."),
    ]

    private static let structureKeys: [SchemaKey] = [
        SchemaKey("id", .value, "A name for scripts, `inspect` and other layers."),
        SchemaKey(
            "layers", .list(.keys(.layer)),
            "The layer's children, back to front. In a component, `slot` stands for the instance's children."
        ),
        SchemaKey("parts", .names(.keys(.layer)), "With an SVG as `image`: layer keys for its elements, by their ids."),
        SchemaKey("mask", .keys(.layer), "A layer whose alpha multiplies this one."),
        SchemaKey(
            "repeat", .either([.value, .list(.anything)]), "A count or a list. Each copy has `index` and `item`."),
        SchemaKey("key", .value, "The value that identifies each item when the list changes."),
        SchemaKey("where", .value, "The condition that an item has to meet. Its `index` stays its place in the list."),
        formulas,
        SchemaKey("use", .value, "The component that this layer is an instance of."),
        SchemaKey("with", .names(.anything), "The props of that component."),
        SchemaKey("motion", .oneOrMany(.keys(.motion)), "The timing by which a change to its properties is eased."),
        SchemaKey(
            "variants", .names(.keys(.variant)),
            "Named sets of properties, each of which replaces the layer's own while its `when` holds."),
        SchemaKey(
            "animations", .oneOrMany(.keys(.animation)),
            "A list of animations. Each has a timing, and two or more values for each property that it drives."),
        SchemaKey(
            "enter", .oneOrMany(.keys(.animation)),
            "Plays when the layer stops being hidden, or its item joins the list."),
        SchemaKey(
            "exit", .oneOrMany(.keys(.animation)), "Plays when the layer is hidden, or its item leaves the list."),
        sequences,
        SchemaKey("input", .value, "Makes the layer a text field that shows and edits this state variable."),
        SchemaKey(
            "letters", .keys(.piece), "Keys for each letter of its text, with `index`. One is `title.letter[0]`."),
        SchemaKey("words", .keys(.piece), "Like `letters`, but for each word."),
        SchemaKey("on", .keys(.handlers), "The layer's event handlers, including those for its component's events."),
    ]

    /// Returns the keys that may accompany the actions of a table, except `others`. Each is documented by the actions
    /// that it accompanies.
    private static func companions<Result>(in table: [ActionSpec<Result>], besides others: [SchemaKey]) -> [SchemaKey] {
        Set(table.flatMap(\.companionKeys)).subtracting(others.map(\.name)).sorted().map { name in
            let specs = table.filter { $0.companionKeys.contains(name) }
            let summary =
                "Beside " + specs.map { "`\($0.key)`" }.joined(separator: ", ") + ". " + specs[0].schemaKey.summary
            return SchemaKey(name, .anything, summary)
        }
    }
}

extension Trigger {
    fileprivate var schemaKey: SchemaKey {
        let summary =
            switch self {
            case .tap: "The pointer is released on the layer."
            case .doubleTap: "A second tap ends within 0.35 s. This takes the place of a second `tap`."
            case .rightClick: "The right mouse button goes down on the layer, at `event.x` and `event.y`."
            case .longPress: "The layer has been pressed for 0.5 s."
            case .press:
                "The pointer goes down on the layer. Actions can read `event.x`, `event.y`, `event.velocityX` and `event.velocityY`."
            case .drag: "The pointer moves, with the same `event`."
            case .release: "The pointer lifts. `event.index` is the page or snap point that it heads for."
            case .settle: "A scroller or a dragged layer comes to rest, at the page or snap point `event.index`."
            case .swipe: "`{left: …}`: a swipe goes `left`, `right`, `up` or `down`."
            case .key:
                "`{space: …}`: a key is pressed. A character, or \(KeyName.words.map { "`\($0)`" }.joined(separator: ", "))."
            case .appear: "The layer becomes visible on the top screen."
            case .disappear: "The layer stops being visible on the top screen."
            case .after: "`{1s: …}`: the layer has been visible for that long."
            case .when:
                "`{CONDITION: …}`: the condition becomes true. One that changes without an event is looked at every 10 ms."
            case .backCancelled: "On a screen or a stack: a back gesture was cancelled."
            case .hover: "The pointer hovers over the layer."
            case .unhover: "The pointer leaves the layer."
            case .pinch:
                "Two fingers move on the layer. `event.scale` and `event.rotation` count from when they came down."
            case .submit: "Enter is pressed in this field, or in one inside it."
            case .focus: "This field, or one inside it, gets the focus."
            case .unfocus: "This field, or one inside it, loses the focus."
            }
        return SchemaKey(rawValue, hasParameter ? .names(.actions) : .actions, summary)
    }
}
