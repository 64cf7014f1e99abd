import LaminaGraphics
import LaminaModel

/// Loads a phone's scene at the other heights that a phone's browser may have room for. Sizes are folded into a scene
/// when it is loaded, and a page has no loader, so it carries all these layouts and takes the nearest.
package enum PhoneLayouts {
    /// Heights over widths, so close that the page has to cut off at most a hundredth on each side to fill a screen.
    private static let aspectRatios: [Double] = Array(sequence(first: 1.3) { $0 * 1.02 }.prefix { $0 < 2.35 })
    /// A browser that leaves less room than this has bars of its own, which keep the page clear of the screen's edges.
    private static let fullScreenRatio: Double = 2.05

    static func isPhone(_ size: Size) -> Bool { (320...450).contains(size.x) && size.y >= 1.5 * size.x }

    /// Returns the layouts of a scene. `load` takes a size, and a safe area in place of the scene's own.
    package static func layouts(of scene: Scene, load: (Size, SIMD4<Double>?) -> Scene?) -> [Scene] {
        guard isPhone(scene.size) else { return [] }
        let layouts = aspectRatios.compactMap { ratio in
            load(Size(scene.size.x, (scene.size.x * ratio).rounded()), ratio < fullScreenRatio ? .zero : nil)
        }
        // A scene that is placed for one height would lose its foot, so it is scaled down instead.
        let overflowing = overflowCount(in: scene)
        return layouts.filter { overflowCount(in: $0) <= overflowing }
    }

    /// Counts the layers whose fixed place reaches below the scene, where no scroller brings them into sight.
    private static func overflowCount(in scene: Scene) -> Int {
        func count(in parent: LayerTemplate, top: Double) -> Int {
            guard !parent.traits.contains(.scrolling) else { return 0 }
            let isColumn =
                parent.binding(of: .layout)?.components.first?.constantValue.map { LayoutKind.allCases[Int($0)] }
                == .column
            var stacked = 0.0
            return parent.children.reduce(0) { total, child in
                func fixed(_ property: Property) -> Double? {
                    child.binding(of: property)?.components.first?.constantValue
                }
                let (y, height) = (top + (fixed(.y) ?? stacked), fixed(.height) ?? 0)
                if isColumn { stacked += height * (child.repeatSpec?.source.constantValue ?? 1) }
                let isCut = max(y + height, top + stacked) > scene.size.y && height < scene.size.y
                return total + (isCut ? 1 : 0) + count(in: child, top: y)
            }
        }
        return ([scene.root] + scene.screens.values).reduce(0) { $0 + count(in: $1, top: 0) }
    }
}
