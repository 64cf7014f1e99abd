import LaminaGraphics
import LaminaModel

extension ExpressionParser {
    private static let builtInNames: [String] =
        [
            "parent", "self", "screen", "time", "dark", "pressed", "hovered", "dragging", "scroll", "drag",
            "transition",
            "true", "false", "safe", "pointer", "editing", "focused", "zoomScale",
        ] + SceneSettings.Key.allCases.map(\.rawValue)

    /// Resolves a name, innermost scope first, and consumes as many of the members after it as are known at load time.
    mutating func resolve(_ name: String, at start: Location) throws(Diagnostic) -> Expression {
        if let truth = Bool(yaml: name), scope.names?.find(name) == nil,
            scope.loadContext.tokens.root.member(name) == nil
        {
            return Expression(.boolean(truth), type: .boolean, at: start)
        }
        if start.file.isBuiltIn, let input = try shadowableBuiltIn(name, at: start) { return input }
        let isAddress = beginsAddress(name)
        if isAddress, !scope.loadContext.ids.contains(name), let entry = scope.names?.find(name) {
            try scope.loadContext.rejectRateStateAsMapping(of: entry.expression, at: start)
        }
        // A scalar has no members, so a layer may have the same name without ambiguity.
        if let entry = scope.names?.find(name),
            !isAddress || entry.expression.type.isStructured || entry.expression.type == .unknown
        {
            note(entry.symbol, as: name)
            if entry.expression.isErrorPlaceholder { scope.loadContext.hasReadErrorPlaceholder = true }
            // Errors in the value should point at this use, not at the declaration.
            guard case .input(let input) = entry.expression.operation, !entry.expression.isErrorPlaceholder else {
                return entry.expression
            }
            return Expression(input: input, type: entry.expression.type, at: start)
        }
        if let token = scope.loadContext.tokens.root.member(name) {
            note(Symbol(.token, token.name), as: name)
            return try self.token(inside: token)
        }
        if let input = try builtIn(name, at: start) { return input }
        if isAddress { return try layer(name, at: start) }
        if let input = try shadowableBuiltIn(name, at: start) { return input }
        if let color = ColorNames.color(named: name) {
            note(color: color, as: name)
            return Expression(.withSourceText(color, name), type: .color, at: start)
        }
        CompletionCollector.offer(for: name, Function.allCases.map(\.rawValue) + contextualNames)
        let candidates = (scope.names?.allNames ?? []) + scope.loadContext.tokens.root.members.keys + Self.builtInNames
        let nearest =
            Suggestion.nearest(to: name, in: candidates)
            ?? Suggestion.nearest(to: name, in: ColorNames.names + scope.loadContext.ids)
        var hint = nearest.map { "Did you mean '\($0)'?" }
        if name == "infinite" { hint = "To play an animation for ever, give it 'loop: forever'." }
        if ["index", "item", "visibleIndex", "visibleCount"].contains(name) {
            hint = "Only a layer with 'repeat', and those inside it, have one."
        }
        if name == "age" { hint = "Only the layers inside an 'emitter' have one." }
        if ColorNames.hex(name[...]) != nil, nearest == nil { hint = "For a colour, write \"#\(name)\"." }
        if scope.loadContext.ids.contains(name) { hint = "Say what to read of that layer, as in '\(name).width'." }
        throw Diagnostic("unknown name '\(name)'", at: start, hint: hint)
    }

    /// The built-in names that exist only in some contexts, such as `event` in a handler.
    private var contextualNames: [String] {
        var names =
            ["top"] + (scope.kind == .handler ? ["event"] : scope.kind == .transition ? ["source", "detent"] : [])
        if scope.names?.repeatedLayer != nil { names += ["visibleIndex", "visibleCount"] }
        if case .position = base { names.append("center") }
        if case .extent = base { names.append("fit") }
        return names
    }

    /// Reads a token's name that is not a valid identifier, such as `x-large` or `Brand Blue`. The longest match wins.
    mutating func irregularMember(of group: TokenTable.Token) -> TokenTable.Token? {
        guard let name = group.nonIdentifierNames.first(where: lexer.isAt) else { return nil }
        lexer.skip(name)
        note(group.members[name].map { Symbol(.token, $0.name) }, as: name)
        return group.members[name]
    }

    /// Descends into a group of tokens as far as the dotted names that follow lead.
    mutating func token(inside outer: TokenTable.Token) throws(Diagnostic) -> Expression {
        let tokens = scope.loadContext.tokens
        var token = outer
        while !token.members.isEmpty, skip(.symbol(".")) {
            let memberLocation = location
            if let member = irregularMember(of: token) {
                token = member
                continue
            }
            let part = try name()
            guard let member = token.member(part) else { return try tokens.read(token).field(part, at: memberLocation) }
            note(Symbol(.token, member.name), as: part)
            token = member
        }
        return try tokens.read(token)
    }

    /// Reads a dot and a member of the built-in `name`, and returns the meaning that `parts` gives that member.
    private mutating func part<Meaning>(of name: String, _ parts: [(word: String, meaning: Meaning)]) throws(Diagnostic)
        -> Meaning
    {
        let memberLocation = location
        let word = skip(.symbol(".")) ? try self.name() : nil
        guard let part = parts.first(where: { $0.word == word }) else {
            CompletionCollector.offer(for: word ?? "", parts.map(\.word))
            let choices = parts.map { "\(name).\($0.word)" }.joined(separator: ", ")
            throw Diagnostic("expected a part of '\(name)'", at: memberLocation, hint: "It has \(choices).")
        }
        return part.meaning
    }

    /// Resolves the built-in names that a layer's id can shadow too, except in the built-in files.
    private mutating func shadowableBuiltIn(_ name: String, at start: Location) throws(Diagnostic) -> Expression? {
        let depth = Int16(scope.depth)
        switch name {
        case "safe":
            let sides = Array(zip(["top", "right", "bottom", "left"], scope.loadContext.safeArea))
            return Expression(try part(of: name, sides), at: start)
        case "pointer": return Expression(input: .pointer(axis: try pointerAxis(of: name)), at: start)
        case "visibleIndex", "visibleCount":
            guard let template = scope.names?.repeatedLayer else { return nil }
            let slot = template.numberVisibleCopies() + (name == "visibleCount" ? 1 : 0)
            return Expression(slot: slot, atDepth: template.depth, at: start)
        case "editing": return Expression(input: .editing, type: .boolean, at: start)
        case "focused": return Expression(input: .focused(depth: depth), type: .boolean, at: start)
        case "age" where scope.loadContext.emitterDepth > 0 || scope.loadContext.isReadingUnusedComponent:
            return Expression(input: .age, at: start)
        case "zoomScale": return Expression(input: .zoomScale(depth: depth), at: start)
        default: return SceneSettings.Key(rawValue: name).map { scope.loadContext.settings.constant($0, at: start) }
        }
    }

    /// Reads the `.x` or `.y` after a name for the pointer, and notes that the scene reads it.
    private mutating func pointerAxis(of name: String) throws(Diagnostic) -> Axis {
        scope.loadContext.readsPointer = true
        if scope.kind != .handler { scope.loadContext.followsPointer = true }
        return try part(of: name, [("x", .horizontal), ("y", .vertical)])
    }

    /// Resolves the built-in names that take precedence over a layer's id.
    private mutating func builtIn(_ name: String, at start: Location) throws(Diagnostic) -> Expression? {
        func input(_ input: Expression.Input, _ type: ValueType = .number) -> Expression {
            Expression(input: input, type: type, at: start)
        }
        let depth = Int16(scope.depth)
        let sides: [(String, Axis)] = [("width", .horizontal), ("height", .vertical)]
        let axes: [(String, Axis)] = [("x", .horizontal), ("y", .vertical)]
        let velocities: [(String, Axis)] = [("velocityX", .horizontal), ("velocityY", .vertical)]
        switch name {
        case "time": return input(.time)
        case "dark": return input(.dark, .boolean)
        case "pressed": return input(.pressed(depth: depth), .boolean)
        case "hovered":
            scope.loadContext.readsHover = true
            return input(.hovered(depth: depth), .boolean)
        case "dragging": return input(.dragging(depth: depth), .boolean)
        case "top" where lexer.token != .symbol("."): return input(.topScreen, .text)
        case "parent": return input(.parentSize(depth: depth, axis: try part(of: name, sides)))
        case "self":
            let box: [(String, Expression.Input?)] =
                sides.map { ($0, .size(depth: depth, axis: $1)) } + axes.map { ($0, .position(depth: depth, axis: $1)) }
            if let part = try part(of: name, box + [("pointer", nil)]) { return input(part) }
            return input(.localPointer(depth: depth, axis: try pointerAxis(of: "self.pointer")))
        case "screen": return Expression(scope.loadContext.size[try part(of: name, sides)], at: start)
        case "scroll":
            let offsets = axes.map { ($0, Expression.Input.scroll(depth: depth, axis: $1)) }
            let speeds = velocities.map { ($0, Expression.Input.scrollVelocity(depth: depth, axis: $1)) }
            let others: [(String, Expression.Input)] = [
                ("page", .page(depth: depth)), ("pull", .scrollPull(depth: depth)),
            ]
            return input(try part(of: name, offsets + speeds + others))
        case "drag" where scope.kind == .transition:
            return input(.transitionField(try part(of: name, [("x", .dragX), ("y", .dragY)])))
        case "detent" where scope.kind == .transition:
            return input(.transitionField(try part(of: name, [("lowest", .lowestDetent), ("middle", .middleDetent)])))
        case "drag":
            let offsets = axes.map { ($0, Expression.Input.drag(depth: depth, axis: $1)) }
            let speeds = velocities.map { ($0, Expression.Input.dragVelocity(depth: depth, axis: $1)) }
            return input(try part(of: name, offsets + speeds))
        case "transition":
            return input(try part(of: name, [("progress", .transitionProgress), ("covered", .transitionCover)]))
        case "source" where scope.kind == .transition:
            return input(.source(try part(of: name, SourcePart.allCases.map { ($0.rawValue, $0) })))
        case "event" where scope.kind == .handler:
            return input(.event(try part(of: name, EventField.allCases.map { ($0.rawValue, $0) })))
        case "center":
            guard case .position(let axis) = base else { return nil }
            let free = try Expression.make(
                .subtract, [input(.availableSpace(depth: depth, axis: axis)), input(.size(depth: depth, axis: axis))],
                type: .number, at: start)
            return try .make(.multiply, [free, Expression(0.5, at: start)], type: .number, at: start)
        case "fit":
            guard case .extent(let axis) = base else { return nil }
            return input(.fittingSize(depth: depth, axis: axis))
        default: return nil
        }
    }
}

extension LayerTemplate {
    /// Gives each copy of this repeated layer a `visibleIndex` and a `visibleCount`, and returns the slot of the first.
    fileprivate func numberVisibleCopies() -> Int {
        if let slot = repeatSpec?.visibleIndexSlot { return slot }
        let slot = variables.count
        repeatSpec?.visibleIndexSlot = slot
        variables += ["visibleIndex", "visibleCount"].map {
            Variable(name: $0, role: .derived, initial: Expression(0, at: location))
        }
        return slot
    }
}
