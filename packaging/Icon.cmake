# Draws the icon: a block of threads, each in its colour, and a glass that magnifies some of them.
set(threads "")
foreach(y RANGE 5)
  foreach(x RANGE 5)
    math(EXPR left "17 + 16 * ${x}")
    math(EXPR top "17 + 16 * ${y}")
    math(EXPR red "70 + 37 * ${x}")
    math(EXPR green "70 + 32 * ${y}")
    math(EXPR blue "250 - 18 * (${x} + ${y})")
    string(APPEND threads "    <rect x='${left}' y='${top}' width='14' height='14' rx='3' "
                          "fill='rgb(${red},${green},${blue})'/>\n")
  endforeach()
endforeach()

file(CONFIGURE OUTPUT warpglass.svg CONTENT "\
<svg xmlns='http://www.w3.org/2000/svg' width='128' height='128' viewBox='0 0 128 128'>
  <rect x='4' y='4' width='120' height='120' rx='24' fill='#16191f'/>
  <g opacity='0.6'>
${threads}  </g>
  <path d='M78 78 L105 105' stroke='#16191f' stroke-width='20' stroke-linecap='round'/>
  <circle cx='56' cy='56' r='40' fill='#16191f'/>
  <clipPath id='glass'><circle cx='56' cy='56' r='32'/></clipPath>
  <g clip-path='url(#glass)'><g transform='translate(-42 -42) scale(1.75)'>
${threads}  </g></g>
  <path d='M81 81 L105 105' stroke='#eaedf2' stroke-width='12' stroke-linecap='round'/>
  <circle cx='56' cy='56' r='33' fill='none' stroke='#eaedf2' stroke-width='7'/>
</svg>
")
