import LaminaModel

// Reads text fields, and text that is split into separately animated letters or words.
extension LayerReader {
    /// Reads a text field's `input`, which names text in state, or a prop that the caller has bound to such state. A
    /// constant prop gets a private state variable.
    func readInput(_ node: YAMLNode, into builder: inout BindingBuilder, scope: Scope) throws(Diagnostic) {
        var text = try scope.expression(node, .unknown)
        guard text.type == .text || text.type == .unknown else {
            throw node.error("a field edits text, and this is \(text.type)", hint: "Declare it in quotes, as in \"\".")
        }
        let template = builder.template
        template.editedText = actionReader.lvalue(of: text)
        if let edited = template.editedText, loadContext.declaredState[edited.variable]?.allowedValues.isEmpty == false
        {
            throw node.error("a field can hold any text, and this state is limited by 'oneOf'")
        }
        if template.editedText == nil {
            guard scope.instance != nil, text.isConstant else {
                throw node.error("a field edits state, and this is none", hint: "Declare it under 'state'.")
            }
            let variable = declarationReader.addVariable(
                Variable(name: "input", role: .state, initial: text), on: template)
            text = variable.0
            template.editedText = Action.LValue(variable: variable.1)
        }
        template.traits.formUnion([.takesInput, .decorated])
        builder.settings[.text] = [text]
    }

    /// Reads `letters` or `words` as a repeated child layer with one copy per unit, positioned by the text layout.
    func readTextUnits(_ entry: YAMLNode.Entry, of template: LayerTemplate, scope: Scope, context: LayerContext)
        throws(Diagnostic)
        -> LayerTemplate
    {
        guard template.textUnit == nil else {
            throw entry.value.error("a text is cut into 'letters' or 'words', and not both")
        }
        let kind: TextUnit = entry.key == TextUnit.letter.key ? .letter : .word
        try entry.value.allow(.piece)
        func computedEntry(_ key: String, _ value: Expression) -> YAMLNode.Entry {
            YAMLNode.Entry(key: key, location: entry.location, value: YAMLNode(.computed(value), at: entry.location))
        }
        let box = Property.box.compactMap { property in
            property.boxPart.map {
                computedEntry(
                    property.key, Expression(input: .textUnitBox(axis: $0.axis, isSize: $0.isSize), at: entry.location))
            }
        }
        let implicitEntries = [
            computedEntry("id", Expression(text: kind.rawValue, at: entry.location)),
            computedEntry("repeat", Expression(input: .textUnitCount, at: entry.location)),
            computedEntry("absolute", Expression(.boolean(true), type: .boolean, at: entry.location)),
        ]
        let node = YAMLNode(.mapping(implicitEntries + box + (entry.value.entries ?? [])), at: entry.value.location)
        let unit = layer(node, scope: scope, context: context)
        unit.isTextUnit = true
        unit.traits.insert(.decorated)
        template.textUnit = kind
        return unit
    }
}
