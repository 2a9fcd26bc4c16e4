pragma solidity >=0.7.0 <0.9.0;

contract LaunchPad {
    struct Campaign {
        address payable founder;
        uint256 goal;
        uint256 end;
        uint256 pledged;
        bool paid;
    }

    Campaign[] public campaigns;
    mapping(uint256 => mapping(address => uint256)) public stakes;

    function launch(uint256 goal) external {
        require(goal > 0);
        campaigns.push(Campaign(payable(msg.sender), goal, block.timestamp + 10 days, 0, false));
    }

    function support(uint256 id) external payable {
        require(block.timestamp < campaigns[id].end);
        campaigns[id].pledged += msg.value;
        stakes[id][msg.sender] += msg.value;
    }

    function release(uint256 id) external {
        Campaign storage campaign = campaigns[id];
        require(block.timestamp >= campaign.end && campaign.pledged >= campaign.goal && !campaign.paid);
        campaign.paid = true;
        campaign.founder.transfer(campaign.pledged);
    }

    function reclaim(uint256 id) external {
        Campaign storage campaign = campaigns[id];
        require(block.timestamp >= campaign.end && campaign.pledged < campaign.goal);
        uint256 amount = stakes[id][msg.sender];
        stakes[id][msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
