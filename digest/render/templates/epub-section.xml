{% extends "epub-frame.xml" %}
{% from "epub-parts.xml" import facts, language, linked with context %}
{% block title %}{{ section.name or _("Stories") }}{% endblock %}
{% block body %}
<h1>{{ section.name or _("Stories") }}</h1>
{% for item in section.told %}
<div{{ language(item.lead) }} id="{{ item.anchor }}">
<h2>{{ item.lead.outlet if item.is_whole else item.lead.title }}</h2>
  {% if not item.is_whole %}
<p class="facts">{{ facts(item) }}</p>
  {% endif %}
  {% for passage in item.passages %}
<p>{{ "• " if item.is_list }}{{ linked(passage.text, passage.url) }}{{ " — " ~ passage.outlet if passage.outlet }}</p>
  {% endfor %}
  {% if item.lead.id in texts %}
<p class="facts"><a href="{{ item.anchor }}.xhtml">{{ _("Full text") }}</a></p>
  {% elif item.lead.url %}
<p class="facts">{{ linked(_("Read at the source"), item.lead.url) }}</p>
  {% endif %}
  {% for report in item.others %}
<p class="other"{{ language(report) }}>{{ linked(report.title, report.url) }} <span class="facts">{{ report.outlet }}</span></p>
  {% endfor %}
</div>
{% endfor %}
{% for label, items in [(_("In brief"), section.briefs), (_("Headlines"), section.headlines + section.further)] if items %}
<h2>{{ label }}</h2>
  {% for item in items %}
<p{{ language(item.lead) }} id="{{ item.anchor }}">{% if not item.is_whole %}{{ linked(item.lead.title, item.lead.url) }}{{ " — " if item.passages }}{% endif %}{% for passage in item.passages %}{{ passage.text }}{% endfor %} <span class="facts">{{ linked(item.lead.outlet, item.lead.url if item.is_whole) }}{% if item.lead.id in texts %} · <a href="{{ item.anchor }}.xhtml">{{ _("Full text") }}</a>{% endif %}</span></p>
    {% for report in item.others %}
<p class="other"{{ language(report) }}>{{ linked(report.title, report.url) }} <span class="facts">{{ report.outlet }}</span></p>
    {% endfor %}
  {% endfor %}
{% endfor %}
{% endblock %}
