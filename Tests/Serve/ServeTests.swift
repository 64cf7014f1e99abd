import Foundation
import TestSupport
import Testing

/// The real server on loopback, visited by a real Chromium and by plain sockets. `visits.py` has the visits.
struct ServeTests {
    private func visit(_ name: String, through words: [String] = []) throws {
        let folder = try Folder()
        let script = projectRoot.appending(path: "Tests/Serve/visits.py").path
        try folder.tool(
            words + ["/usr/bin/python3", "-B", script, name, laminaPath],
            environment: ["XDG_RUNTIME_DIR": folder.url.path])
    }

    @Test func aPhoneTouchesTheSceneAndSeesEachSave() throws { try visit("phone") }
    @Test func whatIsNotThePageIsRefused() throws { try visit("refusals") }
    @Test func aSlowLinkLosesFramesAndATouchKeepsItsOwnTime() throws { try visit("slow_link") }

    /// In a network of its own, which nothing else is on.
    @Test func theNetworkIsServedOnlyWithTheSecret() throws {
        try visit("network", through: ["unshare", "--map-root-user", "--net"])
    }
}
