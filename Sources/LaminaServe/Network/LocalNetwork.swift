import Glibc
import LaminaGraphics
import LaminaSystem

/// Provides the addresses and the URL secret with which a phone on the local network reaches this computer.
enum LocalNetwork {
    /// How long a stored secret is reused, in seconds.
    private static let secretLifetime: Int = 12 * 3600

    /// This computer's IPv4 addresses other than loopback, starting with that of the interface that has the default
    /// route.
    static var addresses: [String] {
        var list: UnsafeMutablePointer<ifaddrs>?
        guard getifaddrs(&list) == 0, let first = list else { return [] }
        defer { freeifaddrs(list) }
        let found = sequence(first: first.pointee) { $0.ifa_next?.pointee }.compactMap { entry -> (String, String)? in
            guard let address = entry.ifa_addr, address.pointee.sa_family == AF_INET,
                Int(entry.ifa_flags) & (IFF_UP | IFF_LOOPBACK) == IFF_UP
            else { return nil }
            let number = UnsafeRawPointer(address).loadUnaligned(as: sockaddr_in.self).sin_addr
            return (
                String(cString: entry.ifa_name),
                withUnsafeBytes(of: number) { $0.map(String.init) }.joined(separator: ".")
            )
        }
        let main = defaultInterface
        return (found.filter { $0.0 == main } + found.filter { $0.0 != main }).map(\.1)
    }

    private static var defaultInterface: String? {
        let table = String(decoding: (try? Files.read("/proc/net/route", limit: 1 << 20)) ?? [], as: UTF8.self)
        let rows = table.split(separator: "\n").map { $0.split(separator: "\t") }
        return rows.first { $0.dropFirst().first == "00000000" }.map { String($0[0]) }
    }

    /// Returns 128 random bits in hexadecimal. The secret is reused for a while for the same scene and port, so that an
    /// open page survives a restart of the server.
    static func secret(forScene path: String, port: Int) -> String {
        let fresh = (0..<32).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined()
        guard port != 0, let file = SessionFolder.file(named: "secret-\(port)") else { return fresh }
        let now = time(nil)
        let scene = Files.resolved(path) ?? path
        let stored = String(decoding: (try? Files.read(file, limit: 1 << 16)) ?? [], as: UTF8.self)
            .split(separator: " ", maxSplits: 2)
        if stored.count == 3, stored[0].count == fresh.count, stored[2] == scene, let createdAt = Int(stored[1]),
            (now - secretLifetime...now).contains(createdAt)
        {
            return String(stored[0])
        }
        try? OutputFile.write(Array("\(fresh) \(now) \(scene)".utf8), to: file)
        return fresh
    }
}
