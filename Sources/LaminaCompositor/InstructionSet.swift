import LaminaKernels
import LaminaKernelsPlain

#if arch(x86_64)
    import CProcessor
    import LaminaKernelsAVX2
#endif

/// Selects the build of the kernels that is used for drawing.
package enum InstructionSet: String, CaseIterable, Sendable {
    case plain, avx2

    /// The instruction sets that this processor supports, with the fastest last.
    package static var available: [InstructionSet] { fastest == .avx2 ? [.plain, .avx2] : [.plain] }

    package static var fastest: InstructionSet {
        #if arch(x86_64)
            if lamina_has_avx2() { return .avx2 }
        #endif
        return .plain
    }

    package var kernels: any KernelSet {
        #if arch(x86_64)
            if self == .avx2 { return LaminaKernelsAVX2.Kernels() }
        #endif
        return LaminaKernelsPlain.Kernels()
    }
}
