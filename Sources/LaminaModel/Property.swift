import LaminaGraphics

/// A property of a layer. Validation, animation, `inspect` and the documentation are all derived from `definition`. The
/// order of the cases only determines the order of listings.
package enum Property: Int, CaseIterable, Sendable {
    case x, y, width, height
    case translateX, translateY, rotate, scale, scaleX, scaleY, anchor
    case rotateX, rotateY, anchorZ, perspective, backface, translateZ, preserve3D
    case alongPath, alongProgress, alongTurn
    case opacity, hidden, z
    case radius, corners, clip, dim, blur, backdropBlur, saturation, backdropSaturation, blend, appearance, direction

    case merge
    case fill, fillType, fillStops, fillFrom, fillTo, fillColumns, fillPoints
    case borderWidth, borderColor, borderType, borderStops, borderFrom, borderTo, borderColumns, borderPoints
    case shadowColor, shadowRadius, shadowOffset, shadowSpread
    case innerShadowColor, innerShadowRadius, innerShadowOffset, innerShadowSpread
    case brightness, contrast, hueRotate
    case glassAmount, glassFrost, glassBend, glassDepth, glassLight, glassSaturation, glassTint
    case lottie, playbackLoop, playbackSpeed, playbackFrom, playbackTo, playbackName, playbackProgress
    case path, fillRule
    case strokeWidth, strokeColor, strokeType, strokeStops, strokeFrom, strokeTo, strokeColumns, strokePoints
    case strokeCap, strokeJoin, strokeDash, strokeDashOffset, strokeStart, strokeEnd
    case image, fit, tint, icon, text, textAlign, verticalAlign, lines
    case color, colorType, colorStops, colorFrom, colorTo, colorColumns, colorPoints
    case fontFamily, fontSize, fontWeight, fontItalic, fontLineHeight, fontLetterSpacing, fontTabular, fontUnderline,
        fontStrike, fontAxes, fontLanguage, fontScales
    case layout, gap, padding, align, justify, grow, absolute
    case wrap, columns, minColumnWidth, span, aspectRatio, minWidth, maxWidth, minHeight, maxHeight
    case scroll, paging, inset, indicator, deceleration
    case snap, snapsToChildren, snapAlign
    case scrollAnchor, sticky, zoom
    case dragAxis, dragX, dragY, dragSnap, dragSnapEvery, dragMoves, dragEnabled, dragAfter, reorder, cursor
    case touchTarget
    case placeholder, secure, keyboard, contentTransition
    case emitterRate, emitterBurst, emitterName, emitterLife, emitterSpeed, emitterAngle, emitterSpin, emitterGravity,
        emitterFriction, emitterSeed, emitterTrail
    case stack, modals, transition, back, detents, shared, sharedContent, sharedFade
    case maskFrame, maskRadius

    private func makeDefinition() -> PropertyDefinition {
        typealias Row = PropertyDefinition
        switch self {
        case .x:
            return .number("x", 0, .position(.horizontal), "The left of the box in its parent. `center` centres it.")
        case .y: return .number("y", 0, .position(.vertical), "The top of the box in its parent. `center` centres it.")
        case .width:
            return Row(
                "width", .number, nil, base: .extent(.horizontal), minimum: 0,
                "`100%`, or `fit` for text, images and layouts.")
        case .height:
            return Row(
                "height", .number, nil, base: .extent(.vertical), minimum: 0,
                "`100%`, or `fit` for text, images and layouts.")
        case .translateX:
            return .number("translateX", 0, .ownSize(.horizontal), "Moves the layer right, after scaling and turning.")
        case .translateY:
            return .number("translateY", 0, .ownSize(.vertical), "Moves the layer down, after scaling and turning.")
        case .rotate: return .number("rotate", 0, "Degrees clockwise about the anchor.")
        case .scale: return .number("scale", 1, "Scales about the anchor.")
        case .scaleX: return .number("scaleX", 1, "Scales the width, on top of `scale`.")
        case .scaleY: return .number("scaleY", 1, "Scales the height, on top of `scale`.")
        case .anchor: return Row("anchor", .point, [0.5, 0.5], "The point that stays still, in fractions of the box.")
        case .rotateX: return .number("rotateX", 0, "Degrees about the horizontal axis; the top goes away.")
        case .rotateY: return .number("rotateY", 0, "Degrees about the vertical axis; the right side goes away.")
        case .anchorZ:
            return .number(
                "anchorZ", 0, .ownSize(.horizontal), "How far behind the layer the axes of `rotateX` and `rotateY` lie."
            )
        case .perspective:
            return .nonNegative(
                "perspective", 0, .ownSize(.horizontal), "The viewer's distance from the anchor; 0 for none.")
        case .backface:
            return .word("backface", Backface.self, "Whether the layer shows when it faces away from the viewer.")
        case .translateZ: return .number("translateZ", 0, "Moves the layer towards the viewer, after turning.")
        case .preserve3D:
            return .flag("preserve3D", false, "Whether the children share this layer's 3D space and its perspective.")
        case .alongPath: return .text("along.path", "SVG path data in the parent's points. The anchor travels on it.")
        case .alongProgress: return .number("along.progress", 0, "How far along the path, from 0 to 1 by length.")
        case .alongTurn: return .flag("along.turn", false, "Whether the layer turns with the path.")
        case .opacity:
            return Row(
                "opacity", .number, [1], minimum: 0, maximum: 1,
                "The opacity of the layer and its children as one group.")
        case .hidden: return .flag("hidden", false, "Not drawn, not hit, and takes no space in a layout.")
        case .z: return .number("z", 0, "The order among siblings. In a tie, the later layer is on top.")
        case .radius:
            return Row("radius", .corners, [0], minimum: 0, "One radius, or four clockwise from the top left.")
        case .corners:
            return .word("corners", CornerStyle.self, "`continuous` gives the smooth corners of iOS.")
        case .clip: return .flag("clip", false, "Cuts content and children to the rounded box.")
        case .dim:
            return Row("dim", .number, [0], minimum: 0, maximum: 1, "The alpha of a black veil over the rounded box.")
        case .blur: return .nonNegative("blur", 0, "The σ of a blur of the layer.")
        case .backdropBlur:
            return .nonNegative("backdropBlur", 0, "The σ of a blur of what lies behind the rounded box.")
        case .saturation: return .nonNegative("saturation", 1, "0 is grey; above 1 is more vivid.")
        case .backdropSaturation:
            return .nonNegative("backdropSaturation", 1, "The saturation of what lies behind the rounded box.")
        case .blend: return .word("blend", BlendMode.self, "How the layer's colours combine with those behind it.")
        case .appearance:
            return .word("appearance", Appearance.self, "The appearance of the layer and all inside it.")
        case .merge:
            return Row(
                "merge", .number, nil, minimum: 0, maximum: 10_000,
                "Melts the children's boxes into one shape, for the fill, glass, border and shadows. They touch at half this gap."
            )
        case .direction:
            return .word("direction", LayoutDirection.self, "With `ltr`, nothing inside the layer is mirrored.")
        case .fill: return Row("fill", .paint, nil, "Paints the box, or the path if there is one.")
        case .borderWidth: return .nonNegative("border.width", 1, "The border lies inside the box.")
        case .borderColor: return Row("border.color", .paint, [0, 0, 0, 1], "The border's paint.")
        case .shadowColor:
            return Row(
                "shadow.color", .color, [0, 0, 0, 1.0 / 3],
                "The shadow's colour. Its shape is the alpha of everything the layer draws.")
        case .shadowRadius: return .nonNegative("shadow.radius", 3, "The σ of the shadow's blur.")
        case .shadowOffset:
            return Row(
                "shadow.offset", .point, [0, 0], "The shadow's offset, which rotates and scales with the layer.")
        case .innerShadowColor:
            return Row(
                "innerShadow.color", .color, [0, 0, 0, 1.0 / 3],
                "The colour of the shadow cast inwards from the rounded box's edge.")
        case .innerShadowRadius: return .nonNegative("innerShadow.radius", 3, "The σ of the inner shadow's blur.")
        case .innerShadowOffset: return Row("innerShadow.offset", .point, [0, 0], "Moves the inner shadow.")
        case .shadowSpread:
            return .number("shadow.spread", 0, "How far the shadow extends beyond the layer on each side.")
        case .innerShadowSpread: return .number("innerShadow.spread", 0, "How much further inwards the shadow reaches.")
        case .brightness: return .nonNegative("brightness", 1, "Multiplies the colours, as CSS's filter does.")
        case .contrast: return .nonNegative("contrast", 1, "0 is a flat grey. It acts after `brightness`.")
        case .hueRotate: return .number("hueRotate", 0, "Degrees around the colour wheel, after `contrast`.")
        case .glassAmount:
            return Row(
                "glass.amount", .number, [1], minimum: 0, maximum: 1,
                "The strength of the glass effect, from 0 (none) to 1 (full).")
        case .glassFrost: return .nonNegative("glass.frost", 5, "The σ of its blur.")
        case .glassBend: return .number("glass.bend", 22, "How far inwards the glass samples the backdrop at its edge.")
        case .glassDepth: return .nonNegative("glass.depth", 16, "The width of its curved rim.")
        case .glassLight:
            return Row("glass.light", .number, [0.8], minimum: 0, maximum: 1, "How brightly its rim shines.")
        case .glassSaturation:
            return .nonNegative("glass.saturation", 1.5, "The saturation of what is seen through the glass.")
        case .glassTint:
            return Row("glass.tint", .color, nil, "The glass's colour. By default it is milky, or smoky in dark mode.")
        case .lottie: return .text("lottie", "A Lottie animation: a `.json`, `.lottie` or `.tgs` file.")
        case .playbackLoop:
            return Row("playback.loop", .number, nil, minimum: 0, "How many times it plays; `forever` unless given.")
        case .playbackSpeed: return .nonNegative("playback.speed", 1, "2 is twice as fast.")
        case .playbackFrom: return .text("playback.from", "The frame or the marker at which it starts.")
        case .playbackTo:
            return .text(
                "playback.to",
                "The frame or the marker at which it ends. The same marker in both plays that marker's range.")
        case .playbackName: return .text("playback.name", "A name for `play`. If set, playback waits for that action.")
        case .playbackProgress:
            return Row(
                "playback.progress", .number, [0], minimum: 0, maximum: 1,
                "From 0 to 1; drives playback instead of the clock.")
        case .path: return .text("path", "SVG path data in the layer's points. It morphs when animated.")
        case .fillRule: return .word("fillRule", FillRule.self, "Which parts of a path are inside it.")
        case .strokeWidth: return .nonNegative("stroke.width", 1, "The stroke is centred on the path.")
        case .strokeColor: return Row("stroke.color", .paint, [0, 0, 0, 1], "The stroke's paint.")
        case .strokeCap: return .word("stroke.cap", StrokeStyle.Cap.self, "The shape of a stroke's ends.")
        case .strokeJoin:
            return .word("stroke.join", StrokeStyle.Join.self, "The shape of its corners. The miter limit is 10.")
        case .strokeDash:
            return Row("stroke.dash", .numbers, nil, minimum: 0, "The lengths of dashes and gaps, in turn.")
        case .strokeDashOffset: return .number("stroke.dashOffset", 0, "How far into the dashes the path begins.")
        case .strokeStart: return .number("stroke.start", 0, "Where the stroke begins, from 0 to 1 by length.")
        case .strokeEnd: return .number("stroke.end", 1, "Where the stroke ends, from 0 to 1 by length.")
        case .image: return .text("image", "A PNG, JPEG, WebP, GIF or SVG file, cut to the rounded box.")
        case .fit:
            return .word(
                "fit", ImageContent.Fit.self, "How the image fills the box. For `lottie`, `contain` unless given.")
        case .tint:
            return Row("tint", .color, nil, "Recolours the image, and keeps its alpha. In a field, the caret's colour.")
        case .icon:
            return .text(
                "icon",
                "A Material icon by its name, or by that of a common SF Symbol, in `color`. It is 24 points unless given a size."
            )
        case .text:
            return .text("text", "Text, or a list of spans, each text or a mapping of `text`, `font` and `color`.")
        case .textAlign:
            return .word("textAlign", TextRequest.Alignment.self, "`start` and `end` follow the text's direction.")
        case .verticalAlign:
            return .word("verticalAlign", VerticalAlignment.self, "Where text lies in a box that is higher than it.")
        case .lines:
            return .nonNegative(
                "lines", 0,
                "The last of this many lines ends in an ellipsis; 0 for no limit. A field grows to this many.")
        case .color:
            return Row(
                "color", .paint, [0, 0, 0, 1],
                "The paint of text and icons, and an SVG's `currentColor`. On a fill that follows the appearance, the default is `label`."
            )
            .inherited
        case .fontFamily:
            return Row.text("font.family", "A family's name, or a font file. Inter unless given.").inherited
        case .fontSize: return Row("font.size", .number, [17], minimum: 0, maximum: 10_000, "In points.").inherited
        case .fontWeight:
            return Row(
                "font.weight", .number, [400], minimum: 100, maximum: 1000, "100 to 900, or a name such as `semibold`."
            ).inherited
        case .fontItalic: return Row.flag("font.italic", false, "Slants the text.").inherited
        case .fontLineHeight:
            return Row.nonNegative(
                "font.lineHeight", 0, "In points, or up to 4 as a multiple of the size; 0 for the font's own."
            ).inherited
        case .fontLetterSpacing: return Row.number("font.letterSpacing", 0, "Extra points between letters.").inherited
        case .fontTabular: return Row.flag("font.tabular", false, "Makes all digits equally wide.").inherited
        case .fontUnderline: return Row.flag("font.underline", false, "Draws a line under the text.").inherited
        case .fontScales: return Row.flag("font.scales", true, "Whether the size follows `textScale`.").inherited
        case .fontStrike: return Row.flag("font.strike", false, "Draws a line through the text.").inherited
        case .fontAxes:
            return Row.text(
                "font.axes", "A variable font's axes, as in `{wdth: 75}`. `opsz` follows the size unless given."
            ).inherited
        case .fontLanguage:
            return Row.text(
                "font.language", "A tag such as `ja` or `zh-Hant`, which picks the forms of Han characters."
            ).inherited
        case .layout:
            return .word("layout", LayoutKind.self, "Places the children in a line, as flexbox does, or in a grid.")
        case .gap:
            return Row("gap", .sides, [0], "The space between the children of a layout, or `[vertical, horizontal]`.")
        case .wrap: return .flag("wrap", false, "Whether a row goes on in a new line once it is full.")
        case .columns:
            return Row(
                "columns", .number, [1], minimum: 1, maximum: 1000,
                "How many equal columns a grid has, or `{min: 120}` for as many as fit at that width.")
        case .minColumnWidth:
            return .nonNegative("minColumnWidth", 0, "What `columns: {min: …}` sets; 0 to go by `columns`.")
        case .span:
            return Row(
                "span", .number, [1], minimum: 1, maximum: 1000, "How many of a grid's columns this child takes.")
        case .aspectRatio:
            return .nonNegative(
                "aspectRatio", 0, "The width over the height. It determines whichever of the two is not set.")
        case .minWidth:
            return .nonNegative("minWidth", 0, .extent(.horizontal), "The minimum width. It overrides `maxWidth`.")
        case .minHeight:
            return .nonNegative("minHeight", 0, .extent(.vertical), "The minimum height. It overrides `maxHeight`.")
        case .maxWidth:
            return Row(
                "maxWidth", .number, nil, base: .extent(.horizontal), minimum: 0, "The maximum width. Text wraps at it."
            )
        case .maxHeight:
            return Row("maxHeight", .number, nil, base: .extent(.vertical), minimum: 0, "The maximum height.")
        case .padding: return Row("padding", .sides, [0], minimum: 0, "Around a layout's children, or around text.")
        case .align:
            return .word("align", Alignment.self, "Places the children across the line.")
        case .justify:
            return .word("justify", Justification.self, "Places the children along the line.")
        case .grow: return .nonNegative("grow", 0, "This child's weight when a layout divides its leftover space.")
        case .absolute:
            return .flag("absolute", false, "Takes this child out of a layout, to be placed by `x` and `y`.")
        case .scroll:
            return .word(
                "scroll", ScrollAxes.self, "Scrolls over the children's extent, and clips.")
        case .paging: return .flag("paging", false, "Scrolling stops at whole multiples of the layer's size.")
        case .snap:
            return .nonNegative("snap", 0, "Scrolling stops at multiples of this many points, or at its `children`.")
        case .snapsToChildren: return .flag("snap.children", false, "What `snap: children` sets.")
        case .snapAlign:
            return .word("snapAlign", SnapAlignment.self, "Where in the scroller a snapped child or step rests.")
        case .inset: return Row("inset", .sides, [0], "Extra space around a scroller's content.")
        case .indicator: return .flag("indicator", true, "Whether a bar shows the position while scrolling.")
        case .deceleration: return .word("deceleration", Deceleration.self, "How soon a flung scroller stops.")
        case .scrollAnchor:
            return .word(
                "scrollAnchor", ScrollAnchor.self,
                "With `end`, a scroller starts at its end and stays there as content changes.")
        case .sticky:
            return .flag("sticky", false, "Stays at its scroller's start until the next sticky layer pushes it away.")
        case .zoom:
            return Row(
                "zoom", .point, nil, minimum: 0.01, maximum: 100,
                "`[min, max]`: a pinch zooms this scroller's content.")
        case .dragEnabled: return .flag("drag.enabled", true, "Whether the layer can be dragged.")
        case .dragAfter: return .word("drag.after", DragStart.self, "The gesture that starts the drag.")
        case .reorder:
            return .flag(
                "reorder", false, "On a repeat over a list in state: a long press lifts a copy, to put it elsewhere.")
        case .cursor:
            return .word("cursor", CursorKind.self, "The mouse pointer's shape over the layer and all inside it.")
        case .touchTarget:
            return .nonNegative(
                "touchTarget", 0,
                "The least width and height in which the layer takes a press. Its look and layout stay the same.")
        case .placeholder: return .text("placeholder", "What a field shows while it is empty.")
        case .secure: return .flag("secure", false, "Whether a field shows dots in place of its characters.")
        case .keyboard:
            return .flag("keyboard", false, "Marks an on-screen keyboard. The field with the focus is kept above it.")
        case .contentTransition:
            return .word(
                "contentTransition", ContentTransition.self,
                "How a changed `text`, `image` or `icon` gives way, by the layer's `motion`. `roll` moves only the characters that differ."
            )
        case .emitterRate:
            return .nonNegative(
                "emitter.rate", 0, "Particles per second. Each is one of the layer's children, in turn.")
        case .emitterBurst:
            return .nonNegative(
                "emitter.burst", 0, "Particles at once: at each `play` of its name, or else at the start.")
        case .emitterName:
            return .text("emitter.name", "A name for `play`. If set, nothing starts until that action runs.")
        case .emitterLife:
            return Row(
                "emitter.life", .numbers, [1], minimum: 0, maximum: 3600,
                "Lifetime in seconds, or `[min, max]`. `age` goes from 0 to 1 over it.")
        case .emitterSpeed:
            return Row("emitter.speed", .numbers, [100], "Initial speed in points per second, or `[min, max]`.")
        case .emitterAngle:
            return Row("emitter.angle", .numbers, [0, 360], "Degrees clockwise from the right, or `[min, max]`.")
        case .emitterSpin: return Row("emitter.spin", .numbers, [0], "Degrees per second, or `[min, max]`.")
        case .emitterGravity:
            return .number("emitter.gravity", 0, "Downward acceleration, in points per second squared.")
        case .emitterFriction: return .nonNegative("emitter.friction", 0, "The k in a speed of v e^(−k t).")
        case .emitterSeed: return .number("emitter.seed", 0, "Another seed gives other particles.")
        case .emitterTrail:
            return .flag("emitter.trail", false, "Whether a particle stays where it was born when the emitter moves.")
        case .dragAxis:
            return .word("drag.axis", DragAxes.self, "The directions in which the layer can be dragged.")
        case .dragX:
            return Row(
                "drag.x", .point, nil, base: .position(.horizontal), "The minimum and maximum horizontal offset.")
        case .dragY:
            return Row("drag.y", .point, nil, base: .position(.vertical), "The minimum and maximum vertical offset.")
        case .dragSnap:
            return Row(
                "drag.snap", .points, nil, "Offsets to spring to on release: numbers on one axis, else `[x, y]`.")
        case .dragSnapEvery:
            return Row(
                "drag.snap.every", .point, nil, minimum: 0,
                "The distance between snap points that go on without end: one number, or `[x, y]`.")
        case .dragMoves:
            return .flag("drag.moves", true, "With `false` the layer stays, and only `drag.x` and `drag.y` change.")
        case .stack:
            return .text("stack", "Gives the layer a navigation stack of its own, which starts with this screen.")
        case .modals:
            return .flag("modals", false, "Whether modals presented by this stack's screens stay inside the stack.")
        case .transition: return .text("transition", "On a screen or a stack: the transition that a `push` takes.")
        case .back:
            return .word(
                "back", BackEdge.self,
                "On a screen or a stack: the edge of the back gesture, `[left, right]` for either, or `any` for a drag anywhere."
            )
        case .detents:
            return Row(
                "detents", .numbers, nil, minimum: 0.01, maximum: 1,
                "On a screen: where its sheet can rest, or `fit` for its content's height. It opens at the first.")
        case .shared:
            return .text(
                "shared",
                "Layers with the same key fly as one: between two screens, or when one takes the other's place.")
        case .sharedContent:
            return .word(
                "shared.content", SharedContent.self,
                "In flight, the content can `scale` with the width, `stretch` with the box, or `keep` its size, centred."
            )
        case .sharedFade:
            return .word(
                "shared.fade", SharedFade.self, "With `through`, one content fades out before the other fades in.")
        case .maskFrame: return Row("mask.frame", .frame, nil, "In a transition: a box that the screen is cut to.")
        case .maskRadius:
            return Row(
                "mask.radius", .corners, [0], minimum: 0,
                "In a transition: the radius of that box, or of the screen's own.")
        case .fillType, .borderType, .strokeType, .colorType:
            return gradientDefinition("type", .word(Gradient.Kind.allCases.map { $0.rawValue }), [0])
        case .fillStops, .borderStops, .strokeStops, .colorStops: return gradientDefinition("stops", .numbers, nil)
        case .fillFrom, .borderFrom, .strokeFrom, .colorFrom: return gradientDefinition("from", .point, [0.5, 0.5])
        case .fillTo, .borderTo, .strokeTo, .colorTo: return gradientDefinition("to", .point, [0.5, 1])
        case .fillColumns, .borderColumns, .strokeColumns, .colorColumns:
            return gradientDefinition("columns", .number, [2])
        case .fillPoints, .borderPoints, .strokePoints, .colorPoints: return gradientDefinition("points", .points, nil)
        }
    }

    /// The traits that a layer gains by setting this property.
    private var impliedTraits: LayerTraits {
        switch self {
        case .translateX, .translateY, .rotate, .scale, .scaleX, .scaleY, .anchor: return .transformed
        case .rotateX, .rotateY, .anchorZ, .perspective, .backface, .translateZ, .preserve3D: return .transformed
        case .brightness, .contrast, .hueRotate: return .filtered
        case .layout: return .layout
        case .minWidth, .maxWidth, .minHeight, .maxHeight: return .sizeConstrained
        case .z: return .zOrdered
        case .sticky: return [.sticky, .zOrdered, .transformed, .takesInput]
        case .reorder: return [.reorder, .zOrdered, .transformed, .takesInput, .observed]
        case .contentTransition: return [.decorated, .observed]
        case .shared: return .observed
        case .cursor: return .takesInput
        case .scroll: return [.scrolling, .takesInput, .observed]
        case .stack: return [.navigator, .takesInput, .observed]
        default:
            let groups: [Substring: LayerTraits] = [
                "along": .transformed, "border": .border, "shadow": .shadow, "innerShadow": .innerShadow,
                "glass": .glass,
                "stroke": .stroke, "drag": [.dragging, .takesInput], "emitter": [.emitter, .observed],
            ]
            return groups[key.prefix { $0 != "." }] ?? []
        }
    }

    private func gradientDefinition(_ part: String, _ kind: PropertyDefinition.Kind, _ defaultValue: [Double]?)
        -> PropertyDefinition
    {
        let paint = Self.allCases.first { $0.gradient?.all.contains(self) == true } ?? .fill
        return PropertyDefinition(
            "\(paint.makeDefinition().key).\(part)", kind, defaultValue, "A part of the gradient.", paint: paint)
    }

    private static let definitions: [PropertyDefinition] = allCases.map { $0.makeDefinition() }
    private static let byKey: [String: Property] = allCases.reduce(into: [:]) { $0[$1.key] = $1 }
    /// The first number of each property's default, indexed by raw value, for fast access during a frame.
    package static let defaultValues: [Double] = definitions.map { $0.defaultValue?.first ?? 0 }

    private static let allTraits: [LayerTraits] = allCases.map { $0.impliedTraits }
    static let count: Int = allCases.count
    /// The properties that every layer has.
    package static let box: [Property] = [.x, .y, .width, .height]

    package var definition: PropertyDefinition { Self.definitions[rawValue] }
    package var traits: LayerTraits { Self.allTraits[rawValue] }
    package var key: String { definition.key }

    package init?(key: String) {
        guard let property = Self.byKey[key] else { return nil }
        self = property
    }

    package static func position(_ axis: Axis) -> Property { axis == .horizontal ? .x : .y }
    package static func extent(_ axis: Axis) -> Property { axis == .horizontal ? .width : .height }

    /// The box properties that depend on this property. Those that may also decide which row a box lies in affect the
    /// whole box.
    package var affectedBoxProperties: [Property] {
        switch self {
        case .minWidth, .maxWidth: [.width]
        case .minHeight, .maxHeight: [.height]
        case .aspectRatio, .columns, .minColumnWidth, .span: Self.box
        default: []
        }
    }

    /// For x, y, width and height, the property's axis and whether it is a size. It is nil for all other properties.
    package var boxPart: (axis: Axis, isSize: Bool)? {
        switch self {
        case .x: (.horizontal, false)
        case .y: (.vertical, false)
        case .width: (.horizontal, true)
        case .height: (.vertical, true)
        default: nil
        }
    }

    /// Evaluates one keyframe to its numbers. Each colour gives four premultiplied numbers, and text gives none.
    package func numbers(of components: [Expression], in context: any ExpressionContext) -> [Double] {
        guard definition.kind.containsColors else {
            return definition.kind == .text ? [] : components.map { $0.number(in: context) }
        }
        return components.map { $0.color(in: context).premultiplied }.flatMap { [$0.x, $0.y, $0.z, $0.w] }
    }

    /// The properties that describe this paint's gradient, or nil if the property is not a paint.
    package var gradient: GradientParts? {
        switch self {
        case .fill:
            GradientParts(
                type: .fillType, stops: .fillStops, from: .fillFrom, to: .fillTo, columns: .fillColumns,
                points: .fillPoints)
        case .borderColor:
            GradientParts(
                type: .borderType, stops: .borderStops, from: .borderFrom, to: .borderTo, columns: .borderColumns,
                points: .borderPoints)
        case .strokeColor:
            GradientParts(
                type: .strokeType, stops: .strokeStops, from: .strokeFrom, to: .strokeTo, columns: .strokeColumns,
                points: .strokePoints)
        case .color:
            GradientParts(
                type: .colorType, stops: .colorStops, from: .colorFrom, to: .colorTo, columns: .colorColumns,
                points: .colorPoints)
        default: nil
        }
    }
}

/// The properties that shape a paint's gradient.
package struct GradientParts: Sendable {
    package let type: Property
    package let stops: Property
    package let from: Property
    package let to: Property
    /// The number of colours in each row of a mesh, and their places.
    package let columns: Property
    package let points: Property

    var all: [Property] { [type, stops, from, to, columns, points] }
}

extension Gradient.Kind {
    /// The `from` and `to` of a gradient that gives none.
    package var defaultEndpoints: (from: Point, to: Point) {
        switch self {
        case .linear, .mesh, .angled: (Point(0.5, 0), Point(0.5, 1))
        case .radial: (Point(0.5, 0.5), Point(1, 1))
        case .conic: (Point(0.5, 0.5), Point(0.5, 0))
        }
    }
}
