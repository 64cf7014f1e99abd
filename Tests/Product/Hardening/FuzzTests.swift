import Foundation
import LaminaFuzzing
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaRuntime
import LaminaSystem
import LaminaTokens
import SceneTestSupport
import TestSupport
import Testing

/// These tests are the quick, seeded version of `tools/fuzz`. A trap or a hang in any of it ends the run.
struct FuzzTests {
    private func files(in folder: String) throws -> [[UInt8]] {
        let url = projectRoot.appending(path: folder)
        return try FileManager.default.contentsOfDirectory(atPath: url.path).sorted().compactMap {
            try? [UInt8](Data(contentsOf: url.appending(path: $0)))
        }
    }

    /// A reader's inputs go through `frames`, which also draws them.
    @Test(arguments: FuzzTarget.allCases.filter { $0 != .frames && $0 != .drawing })
    func mutatedSeeds(target: FuzzTarget) throws {
        let folder = try Folder()
        try folder.tool("mkdir", "-p", "fuzzed.xcassets/a.colorset")
        try folder.tool("touch", "fuzzed.xcassets/a.colorset/Contents.json")
        let seeds =
            try files(in: "tools/fuzzing/seeds/\(target.rawValue)")
            + (target == .scene ? files(in: "Sources/LaminaCommand/Templates") : [])
        let words = try String(contentsOf: projectRoot.appending(path: "tools/fuzzing/words.dict"), encoding: .utf8)
            .split(separator: "\n").map { Array($0.dropFirst().dropLast().utf8) }
        var random = SeededGenerator(seed: 9)
        func run(_ bytes: [UInt8]) -> Bool {
            let heading = FuzzTarget.readers.contains(target) ? Array("\(target.rawValue)\n".utf8) : []
            let runner = heading.isEmpty ? target : .frames
            return runner.run(heading + bytes, in: folder.url.path) { try? Data($0).write(to: URL(filePath: $1)) }
        }
        var accepted = seeds.count(where: run)
        for _ in 0..<400 {
            var bytes = random.pick(seeds)
            let start = Int.random(in: bytes.indices, using: &random)
            let number = bytes[start...].drop { !(48...57).contains($0) }.prefix { (48...57).contains($0) }.indices
            if random.chance(0.5), !number.isEmpty {
                bytes.replaceSubrange(
                    number, with: random.pick(["0", "-1", "1e9", "1e308", "1e-9", "999", "0.001"]).utf8)
            } else {
                bytes.replaceSubrange(
                    start..<min(start + random.pick([0, 1, 4, 30]), bytes.count),
                    with: random.pick(words + [[], [UInt8.random(in: 0...255, using: &random)]]))
            }
            if run(bytes) { accepted += 1 }
        }
        // There must be enough valid and invalid inputs to reach both the errors and the drawing.
        #expect((40...395).contains(accepted))
    }

    /// This runs in a process of its own, because a huge text in a drawing spoils its font for other tests.
    @Test func mutatedDrawings() async {
        await #expect(processExitsWith: .success) { try FuzzTests().mutatedSeeds(target: .drawing) }
    }

    /// A prefix is what a file holds while it is being typed or saved.
    @Test(arguments: Checkout.sampleNames)
    func everyPrefixIsASceneOrAnError(name: String) throws {
        let path = projectRoot.appending(path: "scenes/\(name).yaml").path
        let media = SystemMedia()
        let bytes = [UInt8](try Data(contentsOf: URL(filePath: path)))
        // A sanitizer is ten times as slow.
        let step = isSanitized ? 41 : 1
        // A further space gives the parser nothing new.
        let lengths = stride(from: 0, through: bytes.count, by: step).filter {
            !bytes[..<$0].suffix(2).elementsEqual("  ".utf8)
        }
        let outcomes = Workers(count: 2).map(lengths.count) { index -> Bool in
            let length = lengths[index]
            guard
                let outcome = try? SceneLoader.load(
                    path, from: UnsavedFiles([path: Array(bytes[..<length])]), media: media)
            else {
                return false
            }
            guard let scene = outcome.scene else {
                return outcome.diagnostics.contains { $0.severity == .error && !$0.description.isEmpty }
            }
            return Simulation(scene).frame().validUntil >= .zero
        }
        #expect(outcomes.firstIndex(of: false) == nil)
    }
}

extension Workers {
    fileprivate func map<Result: Sendable>(_ count: Int, _ body: @escaping @Sendable (Int) -> Result) -> [Result?] {
        let slots = JobResults<Result>(count: count)
        run(jobs: count) { job, _ in slots[job] = body(job) }
        return (0..<count).map { slots[$0] }
    }
}
