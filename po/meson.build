i18n.gettext('pixweld', preset: 'glib')
