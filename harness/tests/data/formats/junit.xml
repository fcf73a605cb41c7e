<?xml version="1.0"?>
<testsuites name="acme-x1" tests="8" failures="3" errors="0" skipped="3" time="60.337">
 <testsuite name="acme-x1.fill" timestamp="2026-01-02T03:04:05Z" tests="3" failures="0" errors="0" skipped="1" time="0.013">
  <properties>
   <property name="device" value="Acme X1" />
   <property name="driver_version" value="580.178.04" />
   <property name="os" value="linux" />
   <property name="label" value="made-up sample" />
   <property name="sharing.glx" value="works" />
  </properties>
  <testcase classname="acme-x1.fill" name="Fill.RepeatsThePattern/native_16" time="0.012" />
  <testcase classname="acme-x1.fill" name="Fill.Overlaps" time="0.001">
   <system-out>observed: gave CL_SUCCESS</system-out>
  </testcase>
  <testcase classname="acme-x1.fill" name="Fill.UsesSvm" time="0.000">
   <skipped message="needs CL 2.0">needs CL 2.0</skipped>
  </testcase>
 </testsuite>
 <testsuite name="acme-x1.texture" timestamp="2026-01-02T03:04:05Z" tests="3" failures="2" errors="0" skipped="1" time="0.024">
  <properties>
   <property name="device" value="Acme X1" />
   <property name="driver_version" value="580.178.04" />
   <property name="os" value="linux" />
   <property name="label" value="made-up sample" />
   <property name="sharing.glx" value="works" />
  </properties>
  <testcase classname="acme-x1.texture" name="Texture.GlToKernel/2d_r8_snorm/glx" time="0.002">
   <skipped message="known failure: Signed normalized formats are refused.">known failure: Signed normalized formats are refused.
clCreateFromGLTexture gave CL_INVALID_GL_OBJECT
quirks.toml:9
https://example.com/bug/1
clgl run --device acme-x1 --no-quirks --out clgl-rerun --filter Texture.GlToKernel/2d_r8_snorm/glx</skipped>
  </testcase>
  <testcase classname="acme-x1.texture" name="Texture.GlToKernel/3d_rgba8/glx" time="0.020">
   <failure message="12 of 77 texels differ; the first is (3, 0, 1)" type="fail">12 of 77 texels differ; the first is (3, 0, 1)
It happened again when run alone.
A hint.
clgl run --device acme-x1 --out clgl-rerun --filter Texture.GlToKernel/3d_rgba8/glx
suites/texture/grid.cpp:40</failure>
  </testcase>
  <testcase classname="acme-x1.texture" name="Texture.GlToKernel/2d_rg8_snorm/glx" time="0.002">
   <failure message="fixed, but still listed as failing: Signed normalized formats are refused." type="fixed">fixed, but still listed as failing: Signed normalized formats are refused.
quirks.toml:9
clgl run --device acme-x1 --out clgl-rerun --filter Texture.GlToKernel/2d_rg8_snorm/glx</failure>
  </testcase>
 </testsuite>
 <testsuite name="acme-x1.threading" timestamp="2026-01-02T03:04:05Z" tests="2" failures="1" errors="0" skipped="1" time="60.300">
  <properties>
   <property name="device" value="Acme X1" />
   <property name="driver_version" value="580.178.04" />
   <property name="os" value="linux" />
   <property name="label" value="made-up sample" />
   <property name="sharing.glx" value="works" />
  </properties>
  <testcase classname="acme-x1.threading" name="Acquire.FromManyThreads/glx" time="0.300">
   <failure message="flaky: SIGSEGV in clEnqueueAcquireGLObjects" type="flaky">flaky: SIGSEGV in clEnqueueAcquireGLObjects
SIGSEGV in clEnqueueAcquireGLObjects
It passed when run alone: a flake, or state left by an earlier test.
clgl run --device acme-x1 --repeat 20 --out clgl-rerun --filter Acquire.FromManyThreads/glx
With the tests that ran before it:
clgl run --device acme-x1 --out clgl-rerun --filter '*' --winsys glx</failure>
  </testcase>
  <testcase classname="acme-x1.threading" name="Acquire.Twice/glx" time="60.000">
   <skipped message="known flaky failure: Hangs now and then.">known flaky failure: Hangs now and then.
no answer in 60 s from clFinish
quirks.toml:18
clgl run --device acme-x1 --repeat 20 --no-quirks --out clgl-rerun --filter Acquire.Twice/glx</skipped>
  </testcase>
 </testsuite>
</testsuites>
