<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wobble-recording">
    <comment>Wobble recording</comment>
    <glob pattern="*.wobble"/>
  </mime-type>
  <mime-type type="application/x-xspringies">
    <comment>XSpringies scene</comment>
    <glob pattern="*.xsp"/>
  </mime-type>
</mime-info>
