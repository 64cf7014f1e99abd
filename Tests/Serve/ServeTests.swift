import Foundation
import TestSupport
import Testing

/// These tests visit the real server on loopback with a real Chromium and with plain sockets. `visits.py` has the
/// visits.
struct ServeTests {
    private func visit(_ name: String, through words: [String] = []) throws {
        let folder = try Folder()
        let script = projectRoot.appending(path: "Tests/Serve/visits.py").path
        try folder.tool(
            words + ["/usr/bin/python3", "-B", script, name, laminaPath],
            environment: ["XDG_RUNTIME_DIR": folder.url.path])
    }

    @Test func aPhoneTouchesTheSceneAndSeesEachSave() throws { try visit("phone") }
    @Test func aMouseHasItsCursorAndItsRightButton() throws { try visit("mouse") }
    @Test func requestsForAnythingButThePageAreRefused() throws { try visit("refusals") }
    @Test func aSlowLinkLosesFramesAndATouchKeepsItsOwnTime() throws { try visit("slow_link") }

    /// This test runs in a network namespace of its own.
    @Test func theNetworkIsServedOnlyWithTheSecret() throws {
        try visit("network", through: ["unshare", "--map-root-user", "--net"])
    }
}
