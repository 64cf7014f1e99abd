import LaminaGraphics
import LaminaModel

/// Words what the vector files of an export lack, with one diagnostic for each kind of loss.
struct LossReport {
    /// The most layers that a diagnostic names besides the first.
    private static let maxOtherNames: Int = 3

    private let scene: Scene
    private var losses: [(feature: String, layers: [DeclaredLayer])] = []

    init(scene: Scene) { self.scene = scene }

    mutating func add(_ tracker: CompatibilityTracker<LayerID>, layers: [LayerID: DeclaredLayer]) {
        let whole = DeclaredLayer(name: nil, title: "the scene", location: scene.location)
        for feature in tracker.features {
            let index = losses.firstIndex { $0.feature == feature } ?? losses.count
            if index == losses.count { losses.append((feature, [])) }
            losses[index].layers += tracker.sites(of: feature).map { layers[$0] ?? whole }
        }
    }

    func diagnostics(severity: Diagnostic.Severity) -> [Diagnostic] {
        losses.map { feature, layers in
            var seen: Set<String> = []
            let titles = layers.map { $0.title }.filter { seen.insert($0).inserted }
            let others = titles.dropFirst()
            let rest = others.count > Self.maxOtherNames ? ", and \(others.count - Self.maxOtherNames) more" : ""
            let hint = "The same goes for \(others.prefix(Self.maxOtherNames).joined(separator: ", "))\(rest)."
            return Diagnostic(
                "\(titles[0]) has \(feature)", at: layers[0].location, hint: others.isEmpty ? nil : hint,
                severity: severity)
        }
    }
}
