import LaminaGraphics

/// Gathers what a layer says of each property, then lays out its bindings.
struct BindingDraft {
    let template: LayerTemplate
    let site: Site
    /// For a screen: what transitions may drive, with the most components that they give.
    var transitionCounts: [Property: Int] = [:]
    /// The same for sequences.
    var sequencedCounts: [Property: Int] = [:]
    var settings: [Property: [Expression]] = [:]
    var motions: [(timing: TimingTemplate, only: PropertySet?)] = []

    /// Takes over the text colour from around it if the layer has an appearance to read it in. Gives its children's.
    mutating func inheritColor() -> [Setting] {
        if settings[.color] == nil, settings[.appearance] != nil {
            for setting in site.color { settings[setting.property] = setting.components }
        }
        guard settings[.color] != nil else { return site.color }
        return Property.all(under: "color").compactMap { property in settings[property].map { (property, $0) } }
    }

    mutating func finish() throws(Diagnostic) {
        var drivers: [Property: [Driver]] = [:]
        func gather(_ animation: Animation, inside outer: [Animation]) {
            for track in animation.tracks {
                drivers[track.property, default: []].append(Driver(chain: outer + [animation], track: track))
            }
            for inner in animation.group { gather(inner, inside: outer + [animation]) }
        }
        for animation in template.animations { gather(animation, inside: []) }
        let declared = Array(settings.keys) + drivers.keys + sequencedCounts.keys
        transitionCounts.merge(sequencedCounts, uniquingKeysWith: max)
        if !sequencedCounts.isEmpty { template.traits.insert(.sequenced) }
        let bound = PropertySet(declared + transitionCounts.keys)
        let others = Property.allCases.filter { bound.contains($0) && $0.boxPart == nil }
        var bindings: [Binding] = []
        var values: [Double] = []
        defer { template.bind(bindings, initialValues: values, declared: declared, isInLayout: site.isInLayout) }
        for property in Property.box + others {
            let binding = try binding(of: property, drivers: drivers[property] ?? [], offset: values.count)
            bindings.append(binding)
            values +=
                binding.isFixed && binding.count > 0 ? binding.fixedValues : Array(repeating: 0, count: binding.count)
        }
        try checkStops(in: bindings)
    }

    private func checkStops(in bindings: [Binding]) throws(Diagnostic) {
        for stops in bindings {
            guard let paint = stops.property.definition.paint, stops.property == paint.gradient?.stops else { continue }
            guard stops.count * 4 != bindings.first(where: { $0.property == paint })?.count else { continue }
            throw Diagnostic(
                "'\(stops.property.key)' needs one stop for each of the gradient's colours",
                at: stops.drivers.first?.track.keyframes[0][0].location ?? template.location)
        }
    }

    private func binding(of property: Property, drivers: [Driver], offset: Int) throws(Diagnostic) -> Binding {
        let definition = property.definition
        let driven = drivers.flatMap(\.track.keyframes)
        var components = settings[property] ?? standard(of: property, count: driven.first?.count ?? 1)
        let count = max(
            components.count, driven.map(\.count).max() ?? 0, transitionCounts[property] ?? 0,
            settings[property] == nil ? 1 : 0)
        // One offset serves all the shadows of a list.
        let repeats = definition.kind == .point ? 2 : 1
        if components.count == 2, repeats == 2 { components = (0..<count).map { components[$0 % 2] } }
        if let odd = ([components] + driven).first(where: { $0.count > repeats && $0.count != count }),
            definition.kind != .paint || !drivers.isEmpty
        {
            throw Diagnostic(
                "'\(property.key)' has \(odd.count) values here, and \(count) elsewhere on this layer",
                at: odd[0].location)
        }
        if components.count == 1 { components = Array(repeating: components[0], count: count) }
        let isPlacedByLayout = site.isInLayout && property.boxPart != nil
        let isFixed =
            drivers.isEmpty && transitionCounts[property] == nil && !isPlacedByLayout
            && (!components.isEmpty || count == 0)
            && components.allSatisfy { $0.constant != nil && $0.type != .unknown }
        // An entry that names the property wins over one for all, and else the later wins.
        let motion = motions.last { $0.only?.contains(property) == true } ?? motions.last { $0.only == nil }
        let numbers =
            (components.isEmpty ? count : components.count)
            * (definition.kind.holdsColors ? 4 : definition.kind == .text ? 0 : 1)
        return Binding(
            property, components: components, offset: offset, count: numbers, drivers: drivers, motion: motion?.timing,
            isFixed: isFixed)
    }

    /// Whether its children need a width to be placed in, and so cannot give it one.
    private var isTiled: Bool {
        let isGrid = settings[.layout]?.first?.constantValue.map { LayoutKind.allCases[Int($0)] } == .grid
        return isGrid || settings[.wrap].map { $0[0].constantValue != 0 } == true
    }

    /// What a property is while nothing sets or drives it.
    private func standard(of property: Property, count: Int) -> [Expression] {
        let location = template.location
        if let (axis, isSize) = property.boxPart, isSize {
            let fillsWidth = template.input != nil && axis == .horizontal
            let hasOwnSize =
                !fillsWidth && ContentKind.allCases.contains { $0.hasOwnSize && settings[$0.property] != nil }
            let fitsChildren = settings[.layout] != nil && settings[.scroll] == nil && !(axis == .horizontal && isTiled)
            let followsOtherSide = settings[.aspectRatio] != nil && (axis == .vertical || settings[.height] != nil)
            if !site.isScreen, site.isInLayout || hasOwnSize || fitsChildren || followsOtherSide { return [] }
            return [Expression(input: .room(depth: Int16(template.depth), axis: axis), at: location)]
        }
        if property.definition.isInherited { return [] }
        if property.definition.kind == .text { return [Expression(text: "", at: location)] }
        if property.definition.paint?.gradient?.stops == property {
            return (0..<count).map { Expression(Double($0) / Double(max(count - 1, 1)), at: location) }
        }
        return property.standardComponents(at: location) ?? [Expression(0, at: location)]
    }
}

extension Binding {
    fileprivate var fixedValues: [Double] {
        guard holdsColors else { return components.map { $0.constantNumber.clamped(least, most) } }
        return components.flatMap { component in
            let color = component.color(in: ConstantContext()).premultiplied
            return [color.x, color.y, color.z, color.w]
        }
    }
}
