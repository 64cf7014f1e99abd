import Glibc
import LaminaGraphics
import LaminaSystem

/// How a phone finds this computer.
enum LocalNetwork {
    /// In seconds.
    private static let secretLife: Int = 12 * 3600

    /// The IPv4 addresses besides loopback. That of the interface with the default route comes first.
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

    /// 128 random bits. The same scene on the same port keeps them for a while, so that a page outlives a restart.
    static func secret(forScene path: String, port: Int) -> String {
        let fresh = (0..<32).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined()
        guard port != 0, let file = SessionFolder.file(named: "secret-\(port)") else { return fresh }
        let now = time(nil)
        let scene = Files.resolved(path) ?? path
        let kept = String(decoding: (try? Files.read(file, limit: 1 << 16)) ?? [], as: UTF8.self)
            .split(separator: " ", maxSplits: 2)
        if kept.count == 3, kept[0].count == fresh.count, kept[2] == scene, let made = Int(kept[1]),
            (now - secretLife...now).contains(made)
        {
            return String(kept[0])
        }
        try? OutputFile.write(Array("\(fresh) \(now) \(scene)".utf8), to: file)
        return fresh
    }
}
