pragma solidity ^0.8.4;

contract AlbumCampaign {
    uint256 public constant TARGET = 5 ether;
    address public immutable band = msg.sender;
    uint256 public immutable endsAt = block.timestamp + 30 days;
    uint256 public total;
    bool public finalized;
    mapping(address => uint256) public backed;

    modifier whileRunning() {
        require(block.timestamp < endsAt && !finalized, "not running");
        _;
    }

    function back() external payable whileRunning {
        backed[msg.sender] += msg.value;
        total += msg.value;
    }

    function finalize() external {
        require(msg.sender == band && total >= TARGET && !finalized);
        finalized = true;
        payable(band).transfer(total);
    }

    function getRefund() external {
        require(block.timestamp >= endsAt && total < TARGET);
        uint256 amount = backed[msg.sender];
        backed[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
