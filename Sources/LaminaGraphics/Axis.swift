package enum Axis: CaseIterable, Sendable {
    case horizontal, vertical

    package var other: Axis { self == .horizontal ? .vertical : .horizontal }
}

extension SIMD2 where Scalar == Double {
    package init(along value: (Axis) -> Double) { self.init(value(.horizontal), value(.vertical)) }

    package subscript(axis: Axis) -> Double {
        get { axis == .horizontal ? x : y }
        set { if axis == .horizontal { x = newValue } else { y = newValue } }
    }

    /// The axis along which the vector has the larger magnitude.
    package var mainAxis: Axis { abs(x) > abs(y) ? .horizontal : .vertical }
}

/// One value for each axis.
package struct PerAxis<Value> {
    package var horizontal: Value
    package var vertical: Value

    package init(_ value: (Axis) -> Value) {
        horizontal = value(.horizontal)
        vertical = value(.vertical)
    }

    package init(both value: Value) { self.init { _ in value } }

    package subscript(axis: Axis) -> Value {
        get { axis == .horizontal ? horizontal : vertical }
        set { if axis == .horizontal { horizontal = newValue } else { vertical = newValue } }
    }
}

extension PerAxis: Sendable where Value: Sendable {}
