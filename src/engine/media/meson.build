# Other programs' formats. A library of its own, so that libfyrd needs neither libpng nor stb.
media_sources = files(
  'avi_read.c',
  'avi_sound.c',
  'avi_video.c',
  'avi_write.c',
  'colour_profile.c',
  'drs.c',
  'jpeg.c',
  'palette.c',
  'png_read.c',
  'signature.c',
  'slp.c',
)

# Only the headers: the system's build of stb would allocate from libc.
stb_headers = stb.partial_dependency(compile_args: true, includes: true)
stb_library = static_library(
  'stb_images',
  'stb.c',
  c_args: cc.get_supported_arguments('-fno-sanitize=shift'), # its JPEG writer shifts bits out of an int on purpose
  dependencies: [engine_dep, stb_headers],
  override_options: ['warning_level=0', 'werror=false', 'optimization=2'],
)

media_deps = [engine_dep, png, lcms]
media_dep = declare_dependency(
  link_with: static_library('media', media_sources, link_with: stb_library, dependencies: [media_deps, stb_headers]),
  dependencies: media_deps,
)
