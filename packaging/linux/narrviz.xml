<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-narrviz">
    <comment>narrviz project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="narrviz"/>
    <glob pattern="*.narrviz"/>
  </mime-type>
  <mime-type type="text/x-fountain">
    <comment>Fountain screenplay</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.fountain"/>
  </mime-type>
  <mime-type type="application/x-final-draft">
    <comment>Final Draft screenplay</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.fdx"/>
  </mime-type>
</mime-info>
