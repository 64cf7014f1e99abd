import LaminaGraphics
import LaminaModel

/// A reader for one part of the scene format. It shares the state of a `SceneReader`, and has access to the other
/// sub-readers.
protocol SubReader {
    var reader: SceneReader { get }
}

extension SubReader {
    var loadContext: LoadContext { reader.loadContext }
    var media: any MediaLibrary { reader.media }
    var hasErrors: Bool { reader.hasErrors }

    func report(_ diagnostic: Diagnostic) { reader.report(diagnostic) }
    @discardableResult func attempt<Result>(_ body: () throws -> Result) -> Result? { reader.attempt(body) }

    var actionReader: ActionReader { ActionReader(reader: reader) }
    var scriptReader: ScriptReader { ScriptReader(reader: reader) }
    var sequenceReader: SequenceReader { SequenceReader(reader: reader) }
    var layerReader: LayerReader { LayerReader(reader: reader) }
    var variantReader: VariantReader { VariantReader(reader: reader) }
    var svgPartReader: SVGPartReader { SVGPartReader(reader: reader) }
    var expander: ComponentExpander { ComponentExpander(reader: reader) }
    var validator: LayerValidator { LayerValidator(reader: reader) }
    var declarationReader: DeclarationReader { DeclarationReader(reader: reader) }
}
