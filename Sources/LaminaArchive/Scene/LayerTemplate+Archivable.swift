import LaminaGraphics
import LaminaModel

extension LayerTraits: Archivable {}
extension TextUnit: Archivable {}

extension LayerTemplate: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(location, depth, id, componentName)
            archive.write(repeatSpec, variables, traits, animations)
            archive.write(sequences, editedText, reorderedList, textUnit)
            archive.write(isTextUnit, handlers, isInteractive, children)
            archive.write(mask, spans, svgPartContent, layersPerCopy)
            archive.write(dragSpring, pageSpring, variants)
            archive.write(bindings, initialValues, Property.allCases.filter(declared.contains), isInLayout)
        }
    }

    package static func read(from archive: ArchiveReader) -> LayerTemplate {
        archive.readShared {
            let template = LayerTemplate(at: archive.read(), depth: archive.read())
            template.id = archive.read()
            template.componentName = archive.read()
            template.repeatSpec = archive.read()
            template.variables = archive.read()
            template.traits = archive.read()
            template.animations = archive.read()
            template.sequences = archive.read()
            template.editedText = archive.read()
            template.reorderedList = archive.read()
            template.textUnit = archive.read()
            template.isTextUnit = archive.read()
            template.handlers = archive.read()
            template.isInteractive = archive.read()
            template.children = archive.read()
            template.mask = archive.read()
            template.spans = archive.read()
            template.svgPartContent = archive.read()
            template.layersPerCopy = archive.read()
            template.dragSpring = archive.read()
            template.pageSpring = archive.read()
            template.variants = archive.read()
            template.bind(
                archive.read(), initialValues: archive.read(), declared: archive.read(), isInLayout: archive.read())
            return template
        }
    }
}

extension Binding: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(property, components, offset, count)
        archive.write(trackBindings, motion, isFixed)
    }

    package static func read(from archive: ArchiveReader) -> Binding {
        Binding(
            archive.read(), components: archive.read(), offset: archive.read(), count: archive.read(),
            trackBindings: archive.read(), motion: archive.read(), isFixed: archive.read())
    }
}

extension RepeatSpec: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(source, itemSlot, key, condition)
        archive.write(visibleIndexSlot)
    }

    package static func read(from archive: ArchiveReader) -> RepeatSpec {
        var repetition = RepeatSpec(
            source: archive.read(), itemSlot: archive.read(), key: archive.read(), condition: archive.read())
        repetition.visibleIndexSlot = archive.read()
        return repetition
    }
}

extension Variant: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(name, condition, sampleSlot, previousSlot)
        archive.write(isOn)
    }

    package static func read(from archive: ArchiveReader) -> Variant {
        Variant(
            name: archive.read(), condition: archive.read(), sampleSlot: archive.read(), previousSlot: archive.read(),
            isOn: archive.read())
    }
}

// The range and the step of a slider are left out, because a page has no knobs.
extension Variable: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(name, role, initial, motion)
        archive.write(rate, allowedValues)
    }

    package static func read(from archive: ArchiveReader) -> Variable {
        var variable = Variable(
            name: archive.read(), role: archive.read(), initial: archive.read(), motion: archive.read(),
            rate: archive.read())
        variable.allowedValues = archive.read()
        return variable
    }
}

extension Variable.Role: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .state: archive.write("state")
        case .prop: archive.write("prop")
        case .transient: archive.write("transient")
        case .derived: archive.write("derived")
        }
    }

    package static func read(from archive: ArchiveReader) -> Variable.Role {
        switch archive.readCase() {
        case "state": .state
        case "prop": .prop
        case "transient": .transient
        case "derived": .derived
        default: archive.fail()
        }
    }
}

extension SVGPartContent: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(fullImage, slices, drawnBounds, part != nil)
        if let part { archive.write(part.name, part.bounds) }
    }

    package static func read(from archive: ArchiveReader) -> SVGPartContent {
        SVGPartContent(
            fullImage: archive.read(), slices: archive.read(), drawnBounds: archive.read(),
            part: archive.read() ? (name: archive.read(), bounds: archive.read()) : nil)
    }
}
