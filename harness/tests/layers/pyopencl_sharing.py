"""An unchanged PyOpenCL and PyOpenGL on the reference driver.

Usage: clgl exec -- /usr/bin/python3 pyopencl_sharing.py
"""

import contextlib
import ctypes
import os
import sys
import tempfile
import unittest

SKIPPED = 77

try:
    import numpy as np
    import pyopencl as cl
    from OpenGL import GL, GLUT, GLX
    from pyopencl.tools import get_gl_sharing_context_properties
except ImportError as error:
    print(f"Skipped: {error} (install python3-pyopencl, python3-opengl and libglut-dev).")
    sys.exit(SKIPPED)

KERNELS = """
kernel void double_each(global float* values) { values[get_global_id(0)] *= 2; }

kernel void invert(read_only image2d_t from, write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, at, 1 - read_imagef(from, at));
}
"""


def make_texture(texels):
    texture = GL.glGenTextures(1)
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_NEAREST)
    height, width, _ = texels.shape
    GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA8, width, height, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, texels)
    return int(texture)


class PyOpenCL(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        GLUT.glutInit()
        GLUT.glutCreateWindow(b"clgl")
        cls.platform = [(cl.context_properties.PLATFORM, cl.get_platforms()[0])]
        cls.context = cl.Context(properties=cls.platform + get_gl_sharing_context_properties())
        cls.queue = cl.CommandQueue(cls.context)
        cls.program = cl.Program(cls.context, KERNELS).build()

    def run_shared(self, kernel, size, *objects):
        cl.enqueue_acquire_gl_objects(self.queue, objects)
        kernel(self.queue, size, None, *objects)
        cl.enqueue_release_gl_objects(self.queue, objects).wait()

    @contextlib.contextmanager
    def assert_named(self, finding):
        """With its line in this script."""
        with tempfile.TemporaryFile("w+") as captured:
            stderr = os.dup(2)
            os.dup2(captured.fileno(), 2)
            try:
                yield
            finally:
                os.dup2(stderr, 2)
            captured.seek(0)
            self.assertRegex(captured.read(), rf"^clgl: error {finding}.*\n +at test_is_told\w+ \(.*pyopencl_sharing.py:\d+\)")

    def test_shares_a_vertex_buffer(self):
        vertices = np.arange(400, dtype=np.float32)
        name = GL.glGenBuffers(1)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, name)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, vertices, GL.GL_DYNAMIC_DRAW)
        shared = cl.GLBuffer(self.context, cl.mem_flags.READ_WRITE, int(name))
        self.run_shared(self.program.double_each, vertices.shape, shared)
        result = GL.glGetBufferSubData(GL.GL_ARRAY_BUFFER, 0, vertices.nbytes)
        np.testing.assert_array_equal(result.view(np.float32), vertices * 2)

    def test_shares_a_texture(self):
        texels = np.random.default_rng(1).integers(256, size=(9, 13, 4), dtype=np.uint8)
        source, target = make_texture(texels), make_texture(np.zeros_like(texels))
        self.run_shared(
            self.program.invert,
            (13, 9),
            cl.GLTexture(self.context, cl.mem_flags.READ_ONLY, GL.GL_TEXTURE_2D, 0, source, 2),
            cl.GLTexture(self.context, cl.mem_flags.WRITE_ONLY, GL.GL_TEXTURE_2D, 0, target, 2),
        )
        result = GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        self.assertEqual(bytes(result), (255 - texels).tobytes())

    def test_is_told_that_it_passed_the_address_of_the_display_pointer(self):
        display = GLX.glXGetCurrentDisplay()
        mistaken = dict(get_gl_sharing_context_properties())
        mistaken[cl.context_properties.GLX_DISPLAY_KHR] = ctypes.c_void_p(ctypes.addressof(display))
        with self.assert_named(r"\[address-of-handle\] CL_GLX_DISPLAY_KHR"), self.assertRaises(cl.Error) as refusal:
            cl.Context(properties=self.platform + list(mistaken.items()))
        self.assertEqual(refusal.exception.code, cl.status_code.INVALID_GL_SHAREGROUP_REFERENCE_KHR)

    def test_is_told_that_it_wrote_through_ctypes_to_an_acquired_texture(self):
        texels = np.zeros((2, 2, 4), dtype=np.uint8)
        shared = [cl.GLTexture(self.context, cl.mem_flags.READ_WRITE, GL.GL_TEXTURE_2D, 0, make_texture(texels), 2)]
        cl.enqueue_acquire_gl_objects(self.queue, shared).wait()
        with self.assert_named(r"\[gl-use-while-acquired\] glTexSubImage2D writes GL texture"):
            GL.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, 0, 0, 2, 2, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, texels)
        cl.enqueue_release_gl_objects(self.queue, shared).wait()


if __name__ == "__main__":
    if not os.environ.get("DISPLAY"):
        print("Skipped: no X display.")
        sys.exit(SKIPPED)
    if not cl.have_gl():
        print("Skipped: this PyOpenCL was built without GL sharing, as Debian 13's is.")
        sys.exit(SKIPPED)
    unittest.main()
