import Foundation
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaSystem
import LaminaTokens
import SceneTestSupport
import TestSupport

/// The scenes that a page has to run as the window does.
enum Corpus: String, CaseIterable {
    case samples, conformance, cases, random

    /// A scene in which all that counts time is still running, and being touched, after hours.
    private static let lateScene: String = """
        size: [200, 200]
        state: {minutes: 0, on: false, fuel: {value: 0, rate: 3}}
        layers:
          - {id: hand, frame: [90, 20, 6, 80], fill: red, rotate: time * 77}
          - {id: loop, frame: [10, 10, 20, 20], fill: blue, animations: [{x: [10, 170], duration: 1.3s, loop: forever}]}
          - {id: clock, text: "${format(time, 2)} ${minutes} ${round(fuel * 1000000)}", y: 170, font: {size: 12}}
          - {frame: [100, 100, 0, 0], emitter: {rate: 40, life: 1, speed: 60}, layers: [{width: 4, height: 4, fill: green}]}
          - id: knob
            frame: [120 if on else 10, 130, 40, 30]
            fill: orange
            motion: {spring: bouncy}
            on: {tap: {set: {on: not on, minutes: minutes + 1}}}
        scripts: {late: [{wait: 3600s}, {tap: knob}, {wait: 7633.9s}, {tap: knob}, {wait: 1s}]}
        """

    /// Loads the scenes. Those that are there for their errors are left out.
    func scenes(media: any MediaLibrary) throws -> [(name: String, scene: Scene)] {
        let sources: [(path: String, text: String?)] =
            switch self {
            case .samples: Self.files(in: "scenes")
            case .conformance: Self.files(in: "Tests/Product/Conformance")
            case .cases: Self.files(in: "Tests/Product/Cases")
            case .random:
                [("late.yaml", Self.lateScene)]
                    + (0..<40).map { seed in
                        var writer = MovingScene(seed: seed)
                        return ("seed-\(seed).yaml", writer.text())
                    }
            }
        return try sources.compactMap { path, text in
            let files = UnsavedFiles([path: text.map { Array($0.utf8) }])
            let outcome = try SceneLoader.load(path, from: files, options: LoadOptions(), media: media)
            precondition(text == nil || outcome.scene != nil, "\(outcome.diagnostics)")
            return outcome.scene.map { (path.replacing(projectRoot.path + "/", with: ""), $0) }
        }
    }

    private static func files(in folder: String) -> [(path: String, text: String?)] {
        SceneFiles.scenes(inFolder: projectRoot.appending(path: folder).path).filter { !$0.contains("/errors/") }.map {
            ($0, nil)
        }
    }
}
