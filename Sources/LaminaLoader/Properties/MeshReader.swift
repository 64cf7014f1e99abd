import LaminaGraphics
import LaminaModel

/// Reads the keys that only a mesh gradient has.
struct MeshReader {
    let scope: Scope

    /// Returns the settings of a gradient's columns and points, or none if it is no mesh. `type` is the index of its
    /// kind.
    func settings(of gradient: YAMLNode, _ parts: GradientParts, type: Expression?, colorCount: Int) throws(Diagnostic)
        -> [Setting]
    {
        let kind = type.map { $0.constantValue.map { Gradient.Kind.allCases[Int($0)] } } ?? .linear
        if kind == .mesh, let key = ["stops", "from", "to"].first(where: { gradient[$0] != nil }) {
            throw (gradient[key] ?? gradient).error("a mesh has no '\(key)'", hint: "Place its colours with 'points'.")
        }
        guard kind == .mesh || gradient["columns"] != nil || gradient["points"] != nil else { return [] }
        guard kind == .mesh || kind == nil else {
            throw gradient.error("only a mesh has 'columns' and 'points'", hint: "Add 'type: mesh'.")
        }
        guard let node = gradient["columns"] else {
            throw gradient.error("a mesh needs 'columns'", hint: "It is the number of colours in each row.")
        }
        let columns = try scope.expression(node, .number)
        guard let count = columns.constantValue, count == count.rounded(), count >= 2 else {
            throw node.error("'columns' is a whole number from 2 up, and cannot change while the scene runs")
        }
        guard let even = MeshGrid(columns: count.floored, count: colorCount) else {
            throw node.error("\(colorCount) colours do not make two or more full rows of \(count.formatted)")
        }
        guard let list = gradient["points"] else {
            let numbers = even.points.flatMap { [$0.x, $0.y] }
            return [(parts.columns, [columns]), (parts.points, numbers.map { Expression($0, at: node.location) })]
        }
        let points = try points(list)
        guard points.count == 2 * colorCount else {
            throw list.error("there are \(colorCount) colours but \(points.count / 2) points")
        }
        return [(parts.columns, [columns]), (parts.points, points)]
    }

    /// Reads a list of points in fractions of the box, as their x and y in turn.
    func points(_ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        try scope.structure(node).list("points").mapCollectingErrors { item throws(Diagnostic) in
            try scope.fixedList(item, count: 2, "[x, y]").map { part throws(Diagnostic) in
                try scope.expression(part, .number)
            }
        }.flatMap(\.self)
    }
}
