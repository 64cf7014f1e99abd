import LaminaGraphics
import LaminaModel

/// Collects a layer's property values, animations and motions, then builds its bindings and assigns their offsets in
/// the value array.
struct BindingBuilder {
    /// The motions into a variant, and the properties that it sets.
    typealias VariantMotion = (rules: [MotionRule], properties: PropertySet)

    let template: LayerTemplate
    let context: LayerContext
    /// For a screen, the properties that transitions may animate, each with its largest component count.
    var transitionCounts: [Property: Int] = [:]
    /// The properties that sequences may animate, each with its largest component count.
    var sequencedCounts: [Property: Int] = [:]
    var settings: [Property: [Expression]] = [:]
    var motions: [MotionRule] = []
    var variantMotions: [VariantMotion] = []
    /// The properties that the layer sets or animates. `finish` fills it in.
    private(set) var declared: [Property] = []

    /// Returns the text colour that the layer's children inherit. A layer with an `appearance` but no colour first
    /// copies the inherited colour, so that it is resolved again in that appearance.
    mutating func inheritColor() -> [Setting] {
        if settings[.color] == nil, settings[.appearance] != nil {
            for setting in context.inheritedColor { settings[setting.property] = setting.components }
        }
        guard settings[.color] != nil else { return context.inheritedColor }
        return Property.all(under: "color").compactMap { property in settings[property].map { (property, $0) } }
    }

    /// Builds the bindings and stores them in the template. The bindings built so far are stored even if this throws.
    mutating func finish() throws(Diagnostic) {
        var drivers: [Property: [AnimationTrackBinding]] = [:]
        func collect(_ animation: Animation, inside outer: [Animation]) {
            for track in animation.tracks {
                drivers[track.property, default: []].append(
                    AnimationTrackBinding(chain: outer + [animation], track: track))
            }
            for inner in animation.group { collect(inner, inside: outer + [animation]) }
        }
        for animation in template.animations { collect(animation, inside: []) }
        declared = Array(settings.keys) + drivers.keys + sequencedCounts.keys
        transitionCounts.merge(sequencedCounts, uniquingKeysWith: max)
        if !sequencedCounts.isEmpty { template.traits.insert(.sequenced) }
        let bound = PropertySet(declared + transitionCounts.keys)
        let others = Property.allCases.filter { bound.contains($0) && $0.boxPart == nil }
        var bindings: [Binding] = []
        var values: [Double] = []
        defer { template.bind(bindings, initialValues: values, declared: declared, isInLayout: context.isInLayout) }
        for property in Property.box + others {
            let binding = try binding(of: property, drivers: drivers[property] ?? [], offset: values.count)
            bindings.append(binding)
            values +=
                binding.isFixed && binding.count > 0 ? binding.fixedValues : Array(repeating: 0, count: binding.count)
        }
        try checkGradientStops(in: bindings)
        try checkMeshPoints(in: bindings)
    }

    private func checkMeshPoints(in bindings: [Binding]) throws(Diagnostic) {
        for points in bindings {
            guard let paint = points.property.definition.paint, let parts = paint.gradient,
                points.property == parts.points
            else { continue }
            let isMesh = bindings.contains { $0.property == parts.columns }
            guard !isMesh || points.count * 2 != bindings.first(where: { $0.property == paint })?.count else {
                continue
            }
            throw Diagnostic(
                "'\(points.property.key)' needs a mesh with one colour for each point",
                at: points.trackBindings.first?.track.keyframes[0][0].location ?? template.location)
        }
    }

    private func checkGradientStops(in bindings: [Binding]) throws(Diagnostic) {
        for stops in bindings {
            guard let paint = stops.property.definition.paint, stops.property == paint.gradient?.stops else { continue }
            guard stops.count * 4 != bindings.first(where: { $0.property == paint })?.count else { continue }
            throw Diagnostic(
                "'\(stops.property.key)' needs one stop for each of the gradient's colours",
                at: stops.trackBindings.first?.track.keyframes[0][0].location ?? template.location)
        }
    }

    private func binding(of property: Property, drivers: [AnimationTrackBinding], offset: Int) throws(Diagnostic)
        -> Binding
    {
        let definition = property.definition
        let driven = drivers.flatMap(\.track.keyframes)
        var components = settings[property] ?? defaultComponents(of: property, count: driven.first?.count ?? 1)
        let count = max(
            components.count, driven.map(\.count).max() ?? 0, transitionCounts[property] ?? 0,
            settings[property] == nil ? 1 : 0)
        // A single offset applies to every shadow in a list.
        let componentsPerItem = definition.kind == .point ? 2 : 1
        if components.count == 2, componentsPerItem == 2 { components = (0..<count).map { components[$0 % 2] } }
        if let mismatched = ([components] + driven).first(where: { $0.count > componentsPerItem && $0.count != count }),
            definition.kind != .paint || !drivers.isEmpty
        {
            throw Diagnostic(
                "'\(property.key)' has \(mismatched.count) values here, and \(count) elsewhere on this layer",
                at: mismatched[0].location)
        }
        if components.count == 1 { components = Array(repeating: components[0], count: count) }
        let isPlacedByLayout = context.isInLayout && property.boxPart != nil
        let isFixed =
            drivers.isEmpty && transitionCounts[property] == nil && !isPlacedByLayout && !hasLimit(on: property)
            && (!components.isEmpty || count == 0)
            && components.allSatisfy { $0.constant != nil && $0.type != .unknown }
        let valueCount =
            (components.isEmpty ? count : components.count)
            * (definition.kind.containsColors ? 4 : definition.kind == .text ? 0 : 1)
        return Binding(
            property, components: components, offset: offset, count: valueCount, trackBindings: drivers,
            motion: motion(of: property),
            isFixed: isFixed)
    }

    /// Returns true for a size that has a minimum or a maximum, and so is not known from its own value.
    private func hasLimit(on size: Property) -> Bool {
        guard size == .width || size == .height else { return false }
        let limits: [Property] = size == .width ? [.minWidth, .maxWidth] : [.minHeight, .maxHeight]
        return limits.contains(where: declared.contains)
    }

    /// Returns a property's timing. If several variants go on at once, the one that gives its value also times it.
    private func motion(of property: Property) -> TimingTemplate? {
        var timing = motions.timing(for: property)
        for setsProperty in [false, true] {
            for variant in variantMotions where variant.properties.contains(property) == setsProperty {
                timing = variant.rules.timing(for: property, over: timing)
            }
        }
        return timing
    }

    /// True for a grid or a wrapping layout, whose children need a width to be placed in and so cannot determine it.
    private var isGridOrWrapping: Bool {
        let isGrid = settings[.layout]?.first?.constantValue.map { LayoutKind.allCases[Int($0)] } == .grid
        return isGrid || settings[.wrap].map { $0[0].constantValue != 0 } == true
    }

    /// Returns a property's components when the layer does not set it. An empty result means that the value is measured
    /// or inherited.
    func defaultComponents(of property: Property, count: Int) -> [Expression] {
        let location = template.location
        if let (axis, isSize) = property.boxPart, isSize {
            let fillsWidth = template.editedText != nil && axis == .horizontal
            let hasIntrinsicSize =
                !fillsWidth && ContentKind.allCases.contains { $0.hasIntrinsicSize && settings[$0.property] != nil }
            let fitsChildren =
                settings[.layout] != nil && settings[.scroll] == nil && !(axis == .horizontal && isGridOrWrapping)
            let followsAspectRatio = settings[.aspectRatio] != nil && (axis == .vertical || settings[.height] != nil)
            if !context.isScreen, context.isInLayout || hasIntrinsicSize || fitsChildren || followsAspectRatio {
                return []
            }
            return [Expression(input: .availableSpace(depth: Int16(template.depth), axis: axis), at: location)]
        }
        if property.definition.isInherited { return [] }
        if property.definition.kind == .text { return [Expression(text: "", at: location)] }
        if property.definition.paint?.gradient?.stops == property {
            return (0..<count).map { Expression(Double($0) / Double(max(count - 1, 1)), at: location) }
        }
        return property.defaultComponents(at: location) ?? [Expression(0, at: location)]
    }
}

extension Binding {
    fileprivate var fixedValues: [Double] {
        guard containsColors else { return components.map { $0.constantNumber.clamped(minimum, maximum) } }
        return components.flatMap { component in
            let color = component.color(in: ConstantContext()).premultiplied
            return [color.x, color.y, color.z, color.w]
        }
    }
}
