import LaminaArchive
import LaminaGraphics
import LaminaMedia
import LaminaModel
import Testing

/// A field that is added to the model has to be added to its archive too. These tests find out by reflection.
struct ArchiveTests {
    @Test(arguments: Corpus.allCases) func aSceneIsReadBackFieldForField(corpus: Corpus) throws {
        let media = SystemMedia()
        let scenes = try corpus.scenes(media: media)
        #expect(scenes.count >= 20)
        for (name, original) in scenes {
            let tables = ArchiveTables()
            let writer = ArchiveWriter(tables: tables)
            original.write(to: writer)
            let reader = ArchiveReader(writer.bytes, strings: tables.strings) { tables.pictures[$0] }
            var expected = original
            for index in expected.scripts.indices {
                expected.scripts[index].steps.removeAll { !$0.input.isArchived }
                expected.scripts[index].lines = expected.scripts[index].lines.map {
                    Script.Line(start: $0.start, end: $0.end, text: "")
                }
            }
            var comparison = Comparison()
            let difference = comparison.difference(expected, Scene.read(from: reader, media: media))
            #expect(difference == nil, "\(name)")
        }
    }
}

private struct Comparison {
    /// What only the author's tools read: the source of a timing or a scene, and a slider's range.
    private static let leftOut: Set<String> = [
        "Timing.source", "TimingTemplate.source", "Scene.retainedSource", "Variable.range", "Variable.step",
    ]

    private var seen: Set<[ObjectIdentifier]> = []

    /// Returns the path of the first field that differs.
    mutating func difference(_ left: Any, _ right: Any) -> String? {
        let (mine, theirs) = (Mirror(reflecting: left), Mirror(reflecting: right))
        if mine.displayStyle == .class {
            let pair = [ObjectIdentifier(left as AnyObject), ObjectIdentifier(right as AnyObject)]
            if pair[0] == pair[1] || left is SourceFile || !seen.insert(pair).inserted { return nil }
        }
        if mine.children.isEmpty {
            let isSame = (left as? AnyHashable).map { $0 == right as? AnyHashable } ?? false
            return isSame || "\(left)" == "\(right)" ? nil : " is \(right), not \(left)"
        }
        guard mine.children.count == theirs.children.count else { return " has another length" }
        for (first, second) in zip(Self.children(of: mine), Self.children(of: theirs)) {
            guard first.label == second.label else { return " is another case" }
            if mine.displayStyle == .struct, Self.leftOut.contains("\(mine.subjectType).\(first.label ?? "")") {
                continue
            }
            if let inner = difference(first.value, second.value) { return ".\(first.label ?? "item")" + inner }
        }
        return nil
    }

    private static func children(of mirror: Mirror) -> [Mirror.Child] {
        guard mirror.displayStyle == .dictionary || mirror.displayStyle == .set else { return Array(mirror.children) }
        func key(_ child: Mirror.Child) -> String {
            "\(Mirror(reflecting: child.value).children.first?.value ?? child.value)"
        }
        return mirror.children.sorted { key($0) < key($1) }
    }
}
