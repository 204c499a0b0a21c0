<?xml version="1.0" encoding="UTF-8"?>
<role>
  <shortname>backrow_system</shortname>
  <name>Backrow: web services</name>
  <description>Lets Backrow's account call its web service and message teachers.</description>
  <archetype></archetype>
  <contextlevels>
    <level>system</level>
  </contextlevels>
  <permissions>
    <allow>moodle/site:messageanyuser</allow>
    <allow>moodle/site:sendmessage</allow>
    <allow>webservice/rest:use</allow>
    <prohibit>mod/feedback:receivemail</prohibit>
  </permissions>
</role>
