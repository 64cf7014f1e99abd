import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaPlayground
import TestSupport
import Testing

/// This test changes every number and colour of a scene in turn, wherever it is written.
struct FieldEditingTests {
    private static let scene: String = """
        tokens:
          gap: 12
          ink: {light: "#000080", dark: "#8080ff"}
          nudge: [1, 2]
          lift: {radius: gap, offset: nudge, color: ink}
          box: [5, 6, 70, 80]
          move: {spring: {duration: 0.4s, bounce: 0.1}}
        x-shared:
          - &fade {opacity: [0, 1], duration: 500ms}
          - &base {radius: 3, rotate: 2 * gap}
        state: {on: true}
        let: {side: gap * 2 + 1}
        components:
          Card:
            props: {tint: "#ff0000", size: 20}
            frame: [1, 2, size + 3, size]
            fill: {colors: [tint, "alpha(ink, 0.5)"]}
            border: {width: 2, color: ink}
        layers:
          - {frame: box, shadow: lift, motion: move, enter: *fade, fill: ink}
          - {frame: box, shadow: lift, motion: move, enter: *fade, fill: "ink if on else '#123456'"}
          - {<<: *base, width: side, height: side - gap}
          - {<<: *base, width: side, padding: [gap, 4]}
          - {use: Card}
          - {use: Card, with: {size: gap, tint: ink}}
          - {use: Card, with: {size: 30}}
        """

    private typealias Literal = (field: EditableField, part: FormulaPart?, content: EditableValue.Content)

    /// Returns the numbers and colours of each layer.
    private func literals(of live: LiveScene) throws -> [[Literal]] {
        let scene = try #require(live.simulation?.scene)
        return scene.root.children.map { layer in
            let fields = (scene.text?.rows(of: layer, isDark: false) ?? []).flatMap(\.fields).filter {
                !$0.value.isDefault
            }
            return fields.flatMap { field in
                field.value.parts(on: nil).compactMap { part -> Literal? in
                    guard let content = part.value?.content, changed(content) != nil else { return nil }
                    return (field, field.value.content == .other ? part : nil, content)
                }
            }
        }
    }

    private func changed(_ content: EditableValue.Content) -> EditableValue.Content? {
        switch content {
        case .number(let number, let unit): .number(number + 0.25, unit: unit)
        case .color: .color(Color(hex: 0xABCDEF))
        default: nil
        }
    }

    @Test(arguments: [false, true])
    func aChangeReachesItsFieldAndLocallyNoOtherLayer(isLocal: Bool) throws {
        let folder = try Folder()
        let settings = LiveScene.Settings(path: try folder.write(Self.scene))
        let original = LiveScene(settings)
        try #require(original.load(), "\(original.diagnostics)")
        let before = try literals(of: original)
        #expect(before.joined().count > 60)
        var refusedCount = 0
        for (layer, own) in before.enumerated() {
            for (field, part, content) in own {
                let new = try #require(changed(content))
                let live = LiveScene(settings)
                do throws(EditError) {
                    try field.edit(part, to: new, isLocal: isLocal).apply(to: &live.drafts)
                } catch {
                    #expect(error.message.contains("reads the component's prop"))
                    refusedCount += 1
                    continue
                }
                let text = Comment(
                    rawValue: "\(layer) \(content)\n" + String(decoding: live.drafts.values.joined(), as: UTF8.self))
                try #require(live.load(), text)
                var after = try literals(of: live).map { $0.map(\.content) }
                #expect(after[layer].contains(new), text)
                after[layer] = own.map(\.content)
                let areOthersKept = after == before.map { $0.map(\.content) }
                #expect(areOthersKept || !isLocal, text)
            }
        }
        // Each card has three literals beside a prop: one in its width, and two in its fill.
        #expect(refusedCount == (isLocal ? 9 : 0))
    }
}
