import LaminaGraphics
import LaminaModel

/// The hooks by which a feature of a layer takes part in reconciling the repeats among its children.
protocol ListHooks: AnyObject, Sendable {
    /// Returns true if each copy of `child` has to follow its item, even without a `key`.
    func tracksItems(of child: LayerTemplate, in parent: Node) -> Bool
    /// Returns the index of the item to show at each position, or nil for the list's own order.
    func arrangement(of child: LayerTemplate, in parent: Node, count: Int, keyAt: (Int) -> String?) -> [Int]?
    /// Returns true if a copy that has left its list is still needed.
    func retains(_ removedChild: Node, in parent: Node) -> Bool
}

extension ListHooks {
    func tracksItems(of child: LayerTemplate, in parent: Node) -> Bool { false }
    func arrangement(of child: LayerTemplate, in parent: Node, count: Int, keyAt: (Int) -> String?) -> [Int]? { nil }
    func retains(_ removedChild: Node, in parent: Node) -> Bool { false }
}
