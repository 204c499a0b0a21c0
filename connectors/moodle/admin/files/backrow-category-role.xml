<?xml version="1.0" encoding="UTF-8"?>
<role>
  <shortname>backrow_category</shortname>
  <name>Backrow: enter courses</name>
  <description>Lets Backrow's account enter a category's courses without being enrolled.</description>
  <archetype></archetype>
  <contextlevels>
    <level>coursecat</level>
  </contextlevels>
  <permissions>
    <allow>moodle/course:view</allow>
  </permissions>
</role>
