"""The suite accuses no platform that has two devices of a type and does what the specification lets it."""

from command_test import CommandTest

TESTS = "SharingContext.*,WrongGl.*,GlContextInfo.*,Properties.*,Scenario.ParticleFountain/*"
FROM_TYPE = "SharingContext.IsMadeFromAType/egl"
FOUNTAIN = "Scenario.ParticleFountain/egl"


class SeveralDevices(CommandTest):
    def outcomes(self, driver, *names):
        self.run_reference("--fault", driver, "--filter", TESTS)
        results = self.results_by_name()
        return [results[name]["outcome"] for name in names]

    def test_a_context_from_a_type_may_hold_only_another_device(self):
        self.assertEqual(self.outcomes("legal-type-gives-last-device", FROM_TYPE, FOUNTAIN), ["pass", "skip"])

    def test_a_type_whose_devices_cannot_all_share_may_be_refused(self):
        self.assertEqual(self.outcomes("legal-type-cannot-share", FROM_TYPE, FOUNTAIN), ["skip", "skip"])

    def test_a_device_may_share_without_being_listed(self):
        left_out = "GlContextInfo.DevicesLeftOutAreRefused/egl"
        self.assertEqual(self.outcomes("legal-lists-one-device", left_out), ["pass"])
