// What a text layer can be beyond plain text: a field, or pieces that move by themselves.
extension LayerReader {
    /// `input` names text in state, or a prop that its user has bound to some.
    func readInput(_ node: YAMLNode, into draft: inout BindingDraft, scope: Scope) throws(Diagnostic) {
        var text = try scope.expression(node, .unknown)
        guard text.type == .text || text.type == .unknown else {
            throw node.error("a field edits text, and this is \(text.type)", mend: "Declare it in quotes, as in \"\".")
        }
        let template = draft.template
        template.input = actionReader.place(of: text)
        if template.input == nil {
            guard scope.instance != nil, text.isConstant else {
                throw node.error("a field edits state, and this is none", mend: "Declare it under 'state'.")
            }
            let own = declarations.hold(Variable(name: "input", role: .state, initial: text), on: template)
            text = own.0
            template.input = Action.Place(variable: own.1)
        }
        template.traits.formUnion([.takesInput, .decorated])
        draft.settings[.text] = [text]
    }

    /// They are the copies of a repeat, which the text places.
    func readPieces(_ entry: YAMLNode.Entry, of template: LayerTemplate, scope: Scope, site: Site) throws(Diagnostic)
        -> LayerTemplate
    {
        guard template.pieces == nil else {
            throw entry.value.error("a text is cut into 'letters' or 'words', and not both")
        }
        let kind: TextPieces = entry.key == TextPieces.letter.key ? .letter : .word
        try entry.value.allow(.piece)
        func given(_ key: String, _ value: Expression) -> YAMLNode.Entry {
            YAMLNode.Entry(key: key, location: entry.location, value: YAMLNode(.computed(value), at: entry.location))
        }
        let box = Property.box.compactMap { property in
            property.boxPart.map {
                given(property.key, Expression(input: .pieceBox(axis: $0.axis, isSize: $0.isSize), at: entry.location))
            }
        }
        let own = [
            given("id", Expression(text: kind.rawValue, at: entry.location)),
            given("repeat", Expression(input: .pieceCount, at: entry.location)),
            given("absolute", Expression(.boolean(true), type: .boolean, at: entry.location)),
        ]
        let node = YAMLNode(.mapping(own + box + (entry.value.entries ?? [])), at: entry.value.location)
        let piece = layer(node, scope: scope, site: site)
        piece.isPiece = true
        piece.traits.insert(.decorated)
        template.pieces = kind
        return piece
    }
}
