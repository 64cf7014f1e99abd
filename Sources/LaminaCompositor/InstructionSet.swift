import CProcessor
import LaminaKernels
import LaminaKernelsAVX2
import LaminaKernelsPlain

/// Which build of the kernels draws.
package enum InstructionSet: String, CaseIterable, Sendable {
    case plain, avx2

    /// Those that this processor can run, the fastest last.
    package static var available: [InstructionSet] { lamina_has_avx2() ? [.plain, .avx2] : [.plain] }
    package static var fastest: InstructionSet { lamina_has_avx2() ? .avx2 : .plain }

    package var kernels: any KernelSet {
        self == .avx2 ? LaminaKernelsAVX2.Kernels() : LaminaKernelsPlain.Kernels()
    }
}
