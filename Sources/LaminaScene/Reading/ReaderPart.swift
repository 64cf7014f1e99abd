import LaminaGraphics

/// Reads one kind of thing for a `SceneReader`, and reaches the parts that read the others.
protocol ReaderPart {
    var reader: SceneReader { get }
}

extension ReaderPart {
    var globals: Globals { reader.globals }
    var media: any MediaLibrary { reader.media }
    var hasErrors: Bool { reader.hasErrors }

    func report(_ diagnostic: Diagnostic) { reader.report(diagnostic) }
    @discardableResult func attempt<Result>(_ body: () throws -> Result) -> Result? { reader.attempt(body) }

    var actionReader: ActionReader { ActionReader(reader: reader) }
    var scriptReader: ScriptReader { ScriptReader(reader: reader) }
    var sequenceReader: SequenceReader { SequenceReader(reader: reader) }
    var layerReader: LayerReader { LayerReader(reader: reader) }
    var partReader: PartReader { PartReader(reader: reader) }
    var expander: ComponentExpander { ComponentExpander(reader: reader) }
    var checks: Checks { Checks(reader: reader) }
    var declarations: Declarations { Declarations(reader: reader) }
}
