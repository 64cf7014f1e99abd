import LaminaGraphics
import LaminaLoader
import LaminaModel

/// A change of one number of a property, by an amount.
package struct NumberChange {
    package let property: Property
    /// The property's numbers before the change, at rest. They are written if the key is absent.
    package let values: [Double]
    /// Which of them changes, such as the side of a padding.
    package let component: Int
    package let delta: Double
    /// A word that gives the same new value, such as `center`. It is written if the value is a plain number or absent.
    package var word: String?

    package init(_ property: Property, from values: [Double], component: Int = 0, by delta: Double) {
        self.property = property
        self.values = values
        self.component = component
        self.delta = delta
    }

    fileprivate var literal: YAMLLiteral {
        let isUniform = values.allSatisfy { $0 == values[0] }
        let changed = values.enumerated().map { YAMLLiteral(($1 + ($0 == component ? delta : 0)).hundredths) }
        return isUniform ? changed[component % values.count] : .list(changed)
    }
}

/// The set of a layer's values that a change goes to.
package enum Pose {
    /// The values that hold now. An absent key is added to this variant, or with nil to the layer.
    case current(variant: String?)
    /// One of the values of an animation's tracks.
    case keyframe(Animation, index: Int)
    /// The `from` or the `to` that a step gives one of its targets.
    case step(SequenceTemplate, index: Int, target: Int, isStart: Bool)
}

extension EditableLayer {
    /// Returns the edit that makes properties give more or less, by changing the numbers in effect. With `isLocal`,
    /// values that other layers share are left alone.
    package func edit(_ changes: [NumberChange], in pose: Pose, isLocal: Bool = false) throws(EditError) -> SceneEdit {
        try edit(changes, isLocal: isLocal) { _ in pose }
    }

    /// Returns the same edit for changes that each go to the pose of their property.
    package func edit(_ changes: [NumberChange], isLocal: Bool, in pose: (Property) -> Pose) throws(EditError)
        -> SceneEdit
    {
        var rewriter = SourceRewriter(sceneText)
        let changes = changes.filter { $0.delta != 0 }
        guard changes.allSatisfy({ $0.delta.isFinite && abs($0.delta) < 1e9 }) else {
            throw EditError("this number is too large")
        }
        let sources = changes.map { source(of: $0, in: pose($0.property)) }
        for (change, source) in zip(changes, sources) {
            // One token cannot move a layer both across and down.
            let isSharedHere = source?.via != nil && sources.count { $0?.node === source?.node } > 1
            try write(change, in: pose(change.property), isLocal: isLocal || isSharedHere, with: &rewriter)
        }
        return try rewriter.finish()
    }

    /// Returns the other uses of the value that a change would rewrite, or nil if it is not shared.
    package func usages(of change: NumberChange, in pose: Pose) -> ValueUsages? {
        source(of: change, in: pose)?.usages.flatMap { $0.locations.isEmpty ? nil : $0 }
    }

    /// Returns the other uses of the component or the anchor in which a pose is written. No change there can be local.
    package func usages(ofPose pose: Pose, for property: Property) -> ValueUsages? {
        guard let location = (try? keys(of: pose, for: property.key))?.location else { return nil }
        return SourceValue(YAMLNode(.mapping([]), at: location), scope: nil, in: sceneText, isDark: ownKeys.isDark)
            .usages
    }

    /// Returns by how much the layer's position changes when its size grows by 1, as it does for `center`.
    package func positionChangePerSize(along axis: Axis) -> Double {
        guard let position = template.bindings[LayerTemplate.bindingIndex(ofPosition: axis)].components.first else {
            return 0
        }
        let grown = SilentEvaluationContext(context, raising: .size(depth: Int16(template.depth), axis: axis))
        return position.number(in: grown) - position.number(in: SilentEvaluationContext(context))
    }

    private func source(of change: NumberChange, in pose: Pose) -> SourceValue? {
        (try? value(of: change, in: pose)).flatMap { number(in: $0, of: change, followsNames: true) }?.source
    }

    private func number(in value: SourceValue, of change: NumberChange, followsNames: Bool) -> EditableLiteral? {
        value.imported != nil
            ? EditableLiteral(literal: EditableValue(value))
            : EditableLiteral(in: value, base: change.property.definition.base, on: context, followsNames: followsNames)
    }

    /// Returns the mapping that has a pose's keys. For a keyframe, each key has a list of values.
    private func keys(of pose: Pose, for key: String) throws(EditError) -> DeclaredKeys {
        switch pose {
        case .current(let name):
            let chosen = variants.lastIndex { $0.name == name } ?? -1
            let supplier = variants.lastIndex { $0.isOn && $0.keys[key] != nil } ?? -1
            return max(chosen, supplier) < 0 ? ownKeys : variants[max(chosen, supplier)].keys
        case .keyframe(let animation, _):
            guard let (mapping, scope) = sceneText.animations[ObjectIdentifier(animation)] else { break }
            return DeclaredKeys(mapping, scope: scope, in: sceneText, isDark: ownKeys.isDark)
        case .step(let sequence, let index, let target, let isStart):
            guard let (step, scope) = sceneText.steps[ObjectIdentifier(sequence)]?[index] else { break }
            let addresses = ["from", "to"].flatMap { step[$0]?.entries ?? [] }.map(\.key)
            let distinct = addresses.enumerated().filter { addresses.firstIndex(of: $1) == $0 }.map(\.element)
            guard target < distinct.count, let mapping = step[isStart ? "from" : "to"]?[distinct[target]] else { break }
            return DeclaredKeys(mapping, scope: scope, in: sceneText, isDark: ownKeys.isDark)
        }
        throw EditError("these values are not written out in any file")
    }

    /// Returns the written value that a change applies to, or nil if the key is absent.
    private func value(of change: NumberChange, in pose: Pose) throws(EditError) -> SourceValue? {
        let keys = try keys(of: pose, for: change.property.key)
        guard case .keyframe(_, let index) = pose else { return keys[change.property.key]?.component(change.component) }
        guard let key = keys.key(holding: change.property.key) else { return nil }
        let value = keys[key]?.resolved.items?.dropFirst(index).first
        return value?.component(key == "frame" ? Property.box.firstIndex(of: change.property) ?? 0 : change.component)
    }

    private func write(_ change: NumberChange, in pose: Pose, isLocal: Bool, with rewriter: inout SourceRewriter)
        throws(EditError)
    {
        let key = change.property.key
        let keys = try keys(of: pose, for: key)
        guard let value = try value(of: change, in: pose) else {
            let literal = change.word.map(YAMLLiteral.scalar) ?? literal(forAbsent: change, in: pose)
            return try keys.set(key, to: literal, with: &rewriter)
        }
        let number = number(in: value, of: change, followsNames: !isLocal)
        let isShared = number?.source.node.location.file.isBuiltIn != false || (isLocal && value.localPlace != nil)
        if isShared, !(number?.isRedirected ?? false) {
            if case .keyframe = pose { throw EditError("'\(key)' is not written out as a list of numbers here") }
            return try keys.set(key, to: change.literal, with: &rewriter)
        }
        if let word = change.word, number?.source.node === value.node, let range = number?.plainBranch {
            return try rewriter.replace(range, of: value.node, with: word)
        }
        try number?.write(adding: change.delta, with: &rewriter)
    }

    private func literal(forAbsent change: NumberChange, in pose: Pose) -> YAMLLiteral {
        if case .keyframe(let animation, let index) = pose {
            let unchanged = NumberChange(change.property, from: change.values, by: 0).literal
            let count = animation.tracks.first?.keyframes.count ?? 2
            return .list((0..<count).map { $0 == index ? change.literal : unchanged })
        }
        // A variant copies the formula that it replaces, so that a layer which follows its parent's size still does.
        let key = change.property.key
        let supplier = variant(supplying: key)?.keys ?? ownKeys
        guard case .current = pose, change.values.count == 1, let holder = supplier.key(holding: key),
            supplier.isOwn(holder), let value = supplier[key], value.localPlace == nil,
            let number = number(in: value, of: change, followsNames: false)
        else { return absentSize(for: change, in: pose) ?? change.literal }
        return .formula(number.branchText(adding: change.delta))
    }

    /// Returns `100% - N` for a layer that has no size of its own, and so fills its parent.
    private func absentSize(for change: NumberChange, in pose: Pose) -> YAMLLiteral? {
        guard case .current = pose, let (axis, isSize) = change.property.boxPart, isSize,
            case .input(.availableSpace)? = template.bindings[LayerTemplate.bindingIndex(ofSize: axis)].components
                .first?.operation
        else { return nil }
        return .formula("100% \(change.delta < 0 ? "-" : "+") \(abs(change.delta).hundredths.formatted)")
    }
}

extension SourceValue {
    /// Returns the item of a list of one, two or four numbers that stands for a side or a corner, or else the value.
    fileprivate func component(_ index: Int) -> SourceValue {
        guard let items = resolved.items, !items.isEmpty else { return self }
        var item = items[index % items.count]
        item.localPlace = resolved.localPlace
        return item
    }
}
