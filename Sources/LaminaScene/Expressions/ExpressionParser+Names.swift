import LaminaGraphics

extension ExpressionParser {
    private static let builtInNames: [String] = [
        "parent", "self", "screen", "time", "dark", "pressed", "hovered", "dragging", "scroll", "drag", "transition",
        "true", "false", "safe", "pointer", "editing", "focused", "zoomScale",
    ]

    /// Finds a name, innermost first, and reads as many of the parts behind it as are known at load.
    mutating func resolve(_ name: String, at start: Location) throws(Diagnostic) -> Expression {
        if let truth = Bool(yaml: name), scope.names?.find(name) == nil, scope.globals.tokens.root.member(name) == nil {
            return Expression(.boolean(truth), type: .boolean, at: start)
        }
        if start.file.isBuiltIn, let input = try yielding(name, at: start) { return input }
        let isAddress = beginsAddress(name)
        if isAddress, !scope.globals.ids.contains(name), let entry = scope.names?.find(name) {
            try scope.globals.refuseMappingUse(of: entry.expression, at: start)
        }
        // A plain value has no parts, so a layer may share its name.
        if let entry = scope.names?.find(name),
            !isAddress || entry.expression.type.isStructured || entry.expression.type == .unknown
        {
            note(entry.symbol, as: name)
            if entry.expression.isStandIn { scope.globals.hasReadStandIn = true }
            // A fault in a value that is read points at the reading.
            guard case .input(let input) = entry.expression.operation, !entry.expression.isStandIn else {
                return entry.expression
            }
            return Expression(input: input, type: entry.expression.type, at: start)
        }
        if let token = scope.globals.tokens.root.member(name) {
            note(Symbol(.token, token.name), as: name)
            return try self.token(inside: token)
        }
        if let input = try builtIn(name, at: start) { return input }
        if isAddress { return try layer(name, at: start) }
        if let input = try yielding(name, at: start) { return input }
        if let color = ColorNames.color(named: name) {
            note(color: color, as: name)
            return Expression(.spelled(color, name), type: .color, at: start)
        }
        Probe.offer(for: name, Function.allCases.map(\.rawValue) + placeNames)
        let known = (scope.names?.all ?? []) + scope.globals.tokens.root.members.keys + Self.builtInNames
        let nearest =
            Suggestion.nearest(to: name, in: known)
            ?? Suggestion.nearest(to: name, in: ColorNames.names + scope.globals.ids)
        var mend = nearest.map { "Did you mean '\($0)'?" }
        if name == "index" || name == "item" { mend = "Only a layer with 'repeat', and those inside it, have one." }
        if name == "age" { mend = "Only the layers inside an 'emitter' have one." }
        if ColorNames.hex(name[...]) != nil, nearest == nil { mend = "For a colour, write \"#\(name)\"." }
        if scope.globals.ids.contains(name) { mend = "Say what to read of that layer, as in '\(name).width'." }
        throw Diagnostic("unknown name '\(name)'", at: start, mend: mend)
    }

    /// The built-in names that only some places have.
    private var placeNames: [String] {
        var names = ["top"] + (scope.place == .handler ? ["event"] : scope.place == .transition ? ["source"] : [])
        if case .position = base { names.append("center") }
        if case .extent = base { names.append("fit") }
        return names
    }

    /// Reads a token's name that a plain name cannot spell, such as `x-large` or `Brand Blue`. The longest wins.
    mutating func oddMember(of group: TokenTable.Token) -> TokenTable.Token? {
        guard let name = group.oddNames.first(where: lexer.isAt) else { return nil }
        lexer.skip(name)
        note(group.members[name].map { Symbol(.token, $0.name) }, as: name)
        return group.members[name]
    }

    /// Goes into a group as far as the parts behind its name lead.
    mutating func token(inside outer: TokenTable.Token) throws(Diagnostic) -> Expression {
        let tokens = scope.globals.tokens
        var token = outer
        while !token.members.isEmpty, skip(.symbol(".")) {
            let place = location
            if let member = oddMember(of: token) {
                token = member
                continue
            }
            let part = try name()
            guard let member = token.member(part) else { return try tokens.read(token).field(part, at: place) }
            note(Symbol(.token, member.name), as: part)
            token = member
        }
        return try tokens.read(token)
    }

    /// Reads `.part`, and gives what it stands for.
    private mutating func part<Meaning>(of name: String, _ parts: [(word: String, meaning: Meaning)]) throws(Diagnostic)
        -> Meaning
    {
        let place = location
        let word = skip(.symbol(".")) ? try self.name() : nil
        guard let part = parts.first(where: { $0.word == word }) else {
            Probe.offer(for: word ?? "", parts.map(\.word))
            let known = parts.map { "\(name).\($0.word)" }.joined(separator: ", ")
            throw Diagnostic("expected a part of '\(name)'", at: place, mend: "It has \(known).")
        }
        return part.meaning
    }

    /// The built-in names that give way to a layer's id too, outside the built-in files.
    private mutating func yielding(_ name: String, at start: Location) throws(Diagnostic) -> Expression? {
        let depth = Int16(scope.depth)
        switch name {
        case "safe":
            let sides = Array(zip(["top", "right", "bottom", "left"], scope.globals.safeArea))
            return Expression(try part(of: name, sides), at: start)
        case "pointer":
            scope.globals.readsPointer = true
            if scope.place != .handler { scope.globals.followsPointer = true }
            let axis: Axis = try part(of: name, [("x", .horizontal), ("y", .vertical)])
            return Expression(input: .pointer(axis: axis), at: start)
        case "editing": return Expression(input: .editing, type: .boolean, at: start)
        case "focused": return Expression(input: .focused(depth: depth), type: .boolean, at: start)
        case "age" where scope.globals.emitterDepth > 0 || scope.globals.isReadingUnused:
            return Expression(input: .age, at: start)
        case "zoomScale": return Expression(input: .zoomScale(depth: depth), at: start)
        default: return nil
        }
    }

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
            scope.globals.readsHover = true
            return input(.hovered(depth: depth), .boolean)
        case "dragging": return input(.dragging(depth: depth), .boolean)
        case "top" where lexer.token != .symbol("."): return input(.topScreen, .text)
        case "parent": return input(.parentSize(depth: depth, axis: try part(of: name, sides)))
        case "self": return input(.size(depth: depth, axis: try part(of: name, sides)))
        case "screen": return Expression(scope.globals.size[try part(of: name, sides)], at: start)
        case "scroll":
            let offsets = axes.map { ($0, Expression.Input.scroll(depth: depth, axis: $1)) }
            let speeds = velocities.map { ($0, Expression.Input.scrollVelocity(depth: depth, axis: $1)) }
            return input(try part(of: name, offsets + speeds + [("page", .page(depth: depth))]))
        case "drag":
            let offsets = axes.map { ($0, Expression.Input.drag(depth: depth, axis: $1)) }
            let speeds = velocities.map { ($0, Expression.Input.dragVelocity(depth: depth, axis: $1)) }
            return input(try part(of: name, offsets + speeds))
        case "transition":
            return input(try part(of: name, [("progress", .transitionProgress), ("covered", .transitionCover)]))
        case "source" where scope.place == .transition:
            return input(.source(try part(of: name, SourcePart.allCases.map { ($0.rawValue, $0) })))
        case "event" where scope.place == .handler:
            return input(.event(try part(of: name, EventField.allCases.map { ($0.rawValue, $0) })))
        case "center":
            guard case .position(let axis) = base else { return nil }
            let free = try Expression.make(
                .subtract, [input(.room(depth: depth, axis: axis)), input(.size(depth: depth, axis: axis))],
                type: .number, at: start)
            return try .make(.multiply, [free, Expression(0.5, at: start)], type: .number, at: start)
        case "fit":
            guard case .extent(let axis) = base else { return nil }
            return input(.fittingSize(depth: depth, axis: axis))
        default: return nil
        }
    }
}
