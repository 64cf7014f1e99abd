/// The properties of a `Layer` that most layers leave at their defaults.
final class LayerEffects {
    /// The corner radii, if they differ.
    var radii: SIMD4<Double>?
    var projection: Homography?
    var border: Border?
    var glass: Glass?
    var shadows: [Shadow] = []
    var innerShadows: [Shadow] = []
    var filter: ColorFilter = ColorFilter()
    var blur: Double = 0
    var backdropBlur: Double = 0
    var backdropSaturation: Double = 1
    var dim: Double = 0
    var mask: Layer?
    var original: Layer?
    var maskMode: MaskMode = .alpha
    var isIsolated: Bool = false
    var isScattered: Bool = false
    var drawsOnlyShadows: Bool = false

    init() {}

    init(copying other: LayerEffects) {
        radii = other.radii
        projection = other.projection
        border = other.border
        glass = other.glass
        shadows = other.shadows
        innerShadows = other.innerShadows
        filter = other.filter
        blur = other.blur
        backdropBlur = other.backdropBlur
        backdropSaturation = other.backdropSaturation
        dim = other.dim
        mask = other.mask
        original = other.original
        maskMode = other.maskMode
        isIsolated = other.isIsolated
        isScattered = other.isScattered
        drawsOnlyShadows = other.drawsOnlyShadows
    }
}

// Setting a property to the value that it already has allocates nothing.
extension Layer {
    /// A perspective transform. If set, it is used instead of `transform`.
    package var projection: Homography? {
        get { effects?.projection }
        set { if newValue != projection { uniqueEffects().projection = newValue } }
    }

    package var border: Border? {
        get { effects?.border }
        set { if newValue != border { uniqueEffects().border = newValue } }
    }

    package var glass: Glass? {
        get { effects?.glass }
        set { if newValue != glass { uniqueEffects().glass = newValue } }
    }

    /// The drop shadows. The first is drawn on top.
    package var shadows: [Shadow] {
        get { effects?.shadows ?? [] }
        set { if newValue != shadows { uniqueEffects().shadows = newValue } }
    }

    package var innerShadows: [Shadow] {
        get { effects?.innerShadows ?? [] }
        set { if newValue != innerShadows { uniqueEffects().innerShadows = newValue } }
    }

    package var filter: ColorFilter {
        get { effects?.filter ?? ColorFilter() }
        set { if newValue != filter { uniqueEffects().filter = newValue } }
    }

    package var blur: Double {
        get { effects?.blur ?? 0 }
        set { if newValue != blur { uniqueEffects().blur = newValue } }
    }

    package var backdropBlur: Double {
        get { effects?.backdropBlur ?? 0 }
        set { if newValue != backdropBlur { uniqueEffects().backdropBlur = newValue } }
    }

    package var backdropSaturation: Double {
        get { effects?.backdropSaturation ?? 1 }
        set { if newValue != backdropSaturation { uniqueEffects().backdropSaturation = newValue } }
    }

    /// The opacity of a black overlay that covers the box.
    package var dim: Double {
        get { effects?.dim ?? 0 }
        set { if newValue != dim { uniqueEffects().dim = newValue } }
    }

    package var mask: Layer? {
        get { effects?.mask }
        set { if newValue !== mask { uniqueEffects().mask = newValue } }
    }

    /// The layer in the `RenderScene`'s tree from which this temporary layer was split.
    package var original: Layer? {
        get { effects?.original }
        set { if newValue !== original { uniqueEffects().original = newValue } }
    }

    package var maskMode: MaskMode {
        get { effects?.maskMode ?? .alpha }
        set { if newValue != maskMode { uniqueEffects().maskMode = newValue } }
    }

    /// True if blend modes inside the layer blend only with its other contents, and not with what lies behind it.
    package var isIsolated: Bool {
        get { effects?.isIsolated ?? false }
        set { if newValue != isIsolated { uniqueEffects().isIsolated = newValue } }
    }

    /// True if the children are placed at random, like particles, so that the compositor need not look for seams
    /// between them.
    package var isScattered: Bool {
        get { effects?.isScattered ?? false }
        set { if newValue != isScattered { uniqueEffects().isScattered = newValue } }
    }

    /// True if the layer draws its shadows and nothing else.
    package var drawsOnlyShadows: Bool {
        get { effects?.drawsOnlyShadows ?? false }
        set { if newValue != drawsOnlyShadows { uniqueEffects().drawsOnlyShadows = newValue } }
    }

    /// The only shadow, for a layer that has at most one.
    package var shadow: Shadow? {
        get { shadows.first }
        set { shadows = newValue.map { [$0] } ?? [] }
    }

    /// False if all the properties above have their defaults and the corners are equal. It is a quick test, and may
    /// stay true after they have been reset.
    package var mayHaveEffects: Bool { effects != nil }

    /// True if the layer filters what lies behind it.
    package var hasBackdrop: Bool { effects != nil && (backdropBlur > 0 || backdropSaturation != 1 || glass != nil) }

    /// The path within which the layer filters what lies behind it, or nil if it does so within its box.
    package var paneShape: ShapeContent? {
        guard hasBackdrop, case .shape(let shape) = content, glass != nil || shape.path.isTraced else { return nil }
        return shape
    }

    /// The bounds within which a backdrop effect shows.
    package var paneBounds: Rect {
        guard let bounds = paneShape?.path.bounds else { return box.rect }
        return clips ? bounds.intersection(box.rect) : bounds
    }

    /// True if the layer's output is blurred or colour-filtered.
    package var isFiltered: Bool { effects != nil && (blur > 0 || filter != ColorFilter()) }

    /// Returns effects that no other layer shares, and that may therefore be changed.
    func uniqueEffects() -> LayerEffects {
        if isKnownUniquelyReferenced(&effects), let effects { return effects }
        let unique = effects.map { LayerEffects(copying: $0) } ?? LayerEffects()
        effects = unique
        return unique
    }
}
